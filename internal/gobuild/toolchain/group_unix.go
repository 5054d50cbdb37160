//go:build unix

package toolchain

import (
	"os"
	"os/exec"
	"syscall"
)

// OwnGroup makes the command lead a process group, so that it ends together
// with its children and does not get the signals that are meant for crab.
func OwnGroup(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// KillGroup ends a process that was started with OwnGroup, and its children.
func KillGroup(p *os.Process) error { return syscall.Kill(-p.Pid, syscall.SIGKILL) }

// GroupLives reports whether any process of the group is left.
func GroupLives(p *os.Process) bool { return syscall.Kill(-p.Pid, 0) == nil }
