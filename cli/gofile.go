package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst/store"
	"github.com/crab/crab/internal/gofile"
	"github.com/crab/crab/internal/gofile/gospec"
)

// acceptGoFiles lets a command take Go files as games. If it is given any, it
// compiles a crab that has them, which runs the same command line in its place.
func (a *app) acceptGoFiles(cmd *cobra.Command) *cobra.Command {
	trust := cmd.Flags().Bool("trust", false, "compile and run the Go source that a .crab file holds")
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		files, err := a.goFiles(args, *trust)
		if err != nil || !slices.ContainsFunc(files, func(f gofile.File) bool { return !a.games.Compiled(f.Name, f.Source) }) {
			return err
		}
		program, err := gofile.Build(cmd.Context(), files)
		if err != nil {
			return err
		}
		a.status.Clear()
		status, err := gofile.Run(program, a.args)
		if err != nil {
			return fmt.Errorf("cannot run the compiled game, %s: %w", program, err)
		}
		return statusError{status: status}
	}
	return cmd
}

// goFiles reads the Go files that the arguments name and this program lacks.
// Those in tables come last, so that a name means the file on disk.
func (a *app) goFiles(args []string, trust bool) (files []gofile.File, err error) {
	var stored []gofile.File
	for _, arg := range args {
		path, isGo := gospec.Path(arg)
		switch {
		case isGo && !slices.ContainsFunc(files, func(f gofile.File) bool { return f.Name == path }) &&
			!slices.ContainsFunc(a.games, func(e catalog.Entry) bool { return e.Name == path }):
			file, err := gofile.Read(path)
			if err != nil {
				return nil, err
			}
			files = append(files, file)
		case trust && strings.EqualFold(filepath.Ext(arg), ".crab"):
			stored = append(stored, storedGoFile(arg)...)
		}
	}
	return append(files, stored...), nil
}

// storedGoFile is the Go file that a table holds, if any. A table that cannot
// be read is left for the command to report.
func storedGoFile(path string) []gofile.File {
	table, err := store.OpenFile(path)
	if err != nil {
		return nil
	}
	defer table.Close()
	name, ok := gospec.Path(table.Origin.Name)
	if !ok || table.Origin.Source == nil {
		return nil
	}
	return []gofile.File{{Name: name, Source: string(table.Origin.Source), Dir: filepath.Dir(path)}}
}
