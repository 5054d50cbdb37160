//go:build !unix

package toolchain

import (
	"os"
	"os/exec"
)

// OwnGroup does nothing on a system without process groups.
func OwnGroup(*exec.Cmd) {}

// KillGroup ends the process.
func KillGroup(p *os.Process) error { return p.Kill() }

// GroupLives is false on a system without process groups.
func GroupLives(*os.Process) bool { return false }
