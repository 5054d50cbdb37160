//go:build unix

package procgroup

import (
	"context"
	"os"
	"os/exec"
	"syscall"
)

// Command is like exec.CommandContext, but the program leads a process group. So it ends
// together with its children, and does not get the signals that are meant for crab.
func Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return Kill(cmd.Process) }
	return cmd
}

// Kill ends a process that was started with Command, and its children.
func Kill(p *os.Process) error { return syscall.Kill(-p.Pid, syscall.SIGKILL) }

// Lives reports whether any process of the group is left.
func Lives(p *os.Process) bool { return syscall.Kill(-p.Pid, 0) == nil }
