// Command crab-cluster solves a game on many machines, by way of Temporal.
package main

import (
	"os"

	"github.com/crab/crab/cluster"
)

func main() { os.Exit(cluster.Main()) }
