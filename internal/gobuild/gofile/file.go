// Package gofile turns Go files that declare games into a crab or a crab-cluster that
// has those games compiled in.
//
// Each file becomes a package of a temporary module (file.go). It is compiled and type-checked (build.go), its games
// are found among its types (find.go) with what makes each (maker.go), and their catalogue entries and a main package
// are written beside it (generate.go). The program is cached, and takes the place of this one (command.go).
package gofile

import (
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/scanner"
	"go/token"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gobuild/toolchain"
	"github.com/crab/crab/internal/input/textfile"
)

// File is the source of one or more games.
type File struct {
	// Name is the path as the user typed it.
	Name   string
	Source string
	// Dir is where to look for the user's own modules.
	Dir string
}

// Read reads a Go file, however it was saved.
func Read(path string) (File, error) {
	source, err := textfile.ReadFile(context.Background(), path)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, err)
	}
	return File{Name: path, Source: source, Dir: filepath.Dir(path)}, nil
}

// unit is a file as a package of the workspace.
type unit struct {
	File
	// folder holds the package, and is the last part of its import path.
	folder  string
	text    string
	imports []string
}

var buildConstraint = regexp.MustCompile(`(?m)^(\s*//(?:go:|\s*\+))build\b`)

// newUnit makes the file a package that can be imported and is never left out
// of a build. Every line and column stays where it was.
func newUnit(file File, number int) (*unit, error) {
	if strings.TrimSpace(file.Source) == "" {
		return nil, fmt.Errorf("%s is empty; \"crab new NAME\" writes a game to start from", file.Name)
	}
	syntax, err := parser.ParseFile(token.NewFileSet(), "", file.Source, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		first := list[0] // the rest mostly follow from it
		return nil, fmt.Errorf("%s:%d:%d: syntax error: %s", file.Name, first.Pos.Line, first.Pos.Column, first.Msg)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	u := &unit{File: file, folder: "crabfile" + strconv.Itoa(number)}
	for _, spec := range syntax.Imports {
		path, _ := strconv.Unquote(spec.Path.Value) // it has been parsed
		u.imports = append(u.imports, path)
	}
	head := file.Source[:syntax.Name.Pos()-syntax.FileStart]
	tail := file.Source[syntax.Name.End()-syntax.FileStart:]
	head = buildConstraint.ReplaceAllString(head, "${1}-----")
	u.text = fmt.Sprintf("//line %s:1:1\n%s%-*s%s", u.alias(), head, len(syntax.Name.Name), packageName, tail)
	return u, nil
}

const packageName = "game"

// alias is the file's name in the compiler's messages and in panics.
func (u *unit) alias() string {
	return "/" + u.folder + "/" + strings.ReplaceAll(words.Visible(filepath.Base(u.Name)), "\n", " ")
}

func (u *unit) importPath() string { return toolchain.WorkspaceModule + "/" + u.folder }

// reword puts the user's name for the file into what the go command said.
func (u *unit) reword(message string) string {
	file := `\S*(` + regexp.QuoteMeta(u.alias()) + `|` + u.folder + `[/\\]game\.go)`
	return regexp.MustCompile(file+`|`+u.importPath()+`\b`).ReplaceAllLiteralString(message, u.Name)
}
