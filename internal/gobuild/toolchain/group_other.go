//go:build !unix

package toolchain

import (
	"os"
	"os/exec"
)

// Command is exec.CommandContext on a system without process groups.
var Command = exec.CommandContext

// KillGroup ends the process.
func KillGroup(p *os.Process) error { return p.Kill() }

// GroupLives is false on a system without process groups.
func GroupLives(*os.Process) bool { return false }
