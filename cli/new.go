package cli

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crab/crab/internal/base/words"
)

//go:embed starter.go.txt
var starter string

func (a *app) newCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "new NAME",
		Short:             "Write a small game in Go, as NAME.go, to make your own from",
		Example:           "  crab new mygame\n  crab solve mygame.go",
		Args:              arguments("NAME"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              a.writeStarter,
	}
}

func (a *app) writeStarter(_ *cobra.Command, args []string) error {
	name := strings.TrimSuffix(args[0], ".go")
	_, base := filepath.Split(name)
	if strings.Trim(base, ". ") == "" || words.Visible(name) != name {
		return fmt.Errorf("%q cannot name a file; try: crab new mygame", args[0])
	}
	path := name + ".go"
	blanks := strings.NewReplacer("FILE", shellPath(base+".go"), "TITLE", strconv.Quote(base))
	if err := writeNew(path, blanks.Replace(starter)); err != nil {
		return err
	}
	_, err := fmt.Fprintf(a.stdout, `Wrote %s, a game of taking stones. Try it, then change its rules:

  crab solve %[2]s
  crab play %[2]s
  crab report %[2]s:stones=1..12 -o report.html
`, path, shellPath(path))
	return err
}

func writeNew(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already, and was left as it is; choose another name", path)
	}
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
