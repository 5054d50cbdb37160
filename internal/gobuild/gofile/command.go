package gofile

import (
	"context"
	"embed"
	"fmt"
)

// Command is a program that Go files can be compiled into.
type Command struct {
	Name string
	// Package is the import path of its Main, which takes catalogue entries and returns an exit status.
	Package string
	// Modules holds the source that it needs beside the library's.
	Modules []embed.FS
	// EntryName names a file in the catalogue; if it is nil, the path does. The digest is of the source
	// and of the packages that the file brings with it, and is the same wherever and however they are saved.
	EntryName func(path, digest string) string
}

// HandOver compiles the command with the files' games, calls leave, and has that
// program run the arguments in the place of this one. It returns only if that fails.
func (c Command) HandOver(ctx context.Context, files []File, args []string, leave func()) error {
	program, err := c.build(ctx, files)
	if err != nil {
		return err
	}
	leave()
	return fmt.Errorf("cannot run the compiled game, %s: %w", program, become(program, c.Name, args))
}
