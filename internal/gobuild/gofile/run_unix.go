//go:build unix

package gofile

import (
	"os"
	"syscall"
)

// Run puts the program in the place of this process, so that it has the same
// streams, signals and exit status. It returns only if that fails.
func Run(program string, args []string) (status int, err error) {
	return 0, syscall.Exec(program, append([]string{"crab"}, args...), os.Environ())
}
