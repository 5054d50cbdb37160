//go:build !unix

package gofile

import (
	"errors"
	"os"
	"os/exec"
)

// Run runs the program on this process's streams. The console interrupts both.
func Run(program string, args []string) (status int, err error) {
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	err = cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), nil
	}
	return 0, err
}
