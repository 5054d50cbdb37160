//go:build !(linux || darwin)

// The worker is the process in which cells run. Go has no plugins on this system.
package main

import "log"

func main() { log.Fatal("the kernel runs only on Linux and macOS") }
