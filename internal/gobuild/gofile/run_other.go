//go:build !unix

package gofile

import (
	"os"
	"os/exec"
)

// become runs the program on this process's streams, and exits with its status.
// The console interrupts both. It returns only if the program cannot be started.
func become(program, _ string, args []string) error {
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	err := cmd.Run()
	if cmd.ProcessState != nil {
		os.Exit(cmd.ProcessState.ExitCode())
	}
	return err
}
