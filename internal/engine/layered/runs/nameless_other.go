//go:build !windows

package runs

import "os"

func createNameless(folder string) (*os.File, error) {
	file, err := os.CreateTemp(folder, "crab-work-")
	if err != nil {
		return nil, err
	}
	return file, os.Remove(file.Name())
}
