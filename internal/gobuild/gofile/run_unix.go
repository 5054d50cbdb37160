//go:build unix

package gofile

import (
	"os"
	"syscall"
)

// become puts the program in the place of this process, so that it has the same
// streams, signals and exit status. It returns only if that fails.
func become(program, name string, args []string) error {
	return syscall.Exec(program, append([]string{name}, args...), os.Environ())
}
