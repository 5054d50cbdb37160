// Package gofile turns Go files that declare games into a crab command that
// has those games compiled in.
package gofile

import (
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/crab/crab/internal/base/words"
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
func Read(path string) (_ File, err error) {
	defer func() {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
	}()
	file, err := os.Open(path)
	if err != nil {
		return File{}, err
	}
	defer file.Close()
	source, err := textfile.Read(context.Background(), file)
	return File{Name: path, Source: source, Dir: filepath.Dir(path)}, err
}

// unit is a file as a package of the workspace.
type unit struct {
	File
	// folder holds the package, and is the last part of its import path.
	folder  string
	text    string
	imports []string
}

var buildConstraint = regexp.MustCompile(`(?m)^\s*//(go:build|\s*\+build)\b`)

// newUnit makes the file a package that can be imported and is never left out
// of a build. Every line and column stays where it was.
func newUnit(file File, number int) (*unit, error) {
	if strings.TrimSpace(file.Source) == "" {
		return nil, fmt.Errorf("%s is empty; \"crab new NAME\" writes a game to start from", file.Name)
	}
	positions := token.NewFileSet()
	syntax, err := parser.ParseFile(positions, "", file.Source, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		first := list[0] // the rest mostly follow from it
		return nil, fmt.Errorf("%s:%d:%d: syntax error: %s", file.Name, first.Pos.Line, first.Pos.Column, first.Msg)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	u := &unit{File: file, folder: "crabfile" + strconv.Itoa(number)}
	for _, spec := range syntax.Imports {
		path, _ := strconv.Unquote(spec.Path.Value) // it has been parsed
		u.imports = append(u.imports, path)
	}
	name := positions.File(syntax.Pos()).Offset(syntax.Name.Pos())
	head := buildConstraint.ReplaceAllStringFunc(file.Source[:name], func(line string) string { return strings.TrimSuffix(line, "build") + "-----" })
	u.text = fmt.Sprintf("//line %s:1:1\n%s%-*s%s", u.alias(), head, len(syntax.Name.Name), packageName, file.Source[name+len(syntax.Name.Name):])
	return u, nil
}

const packageName = "game"

// alias is the file's name in the compiler's messages and in panics.
func (u *unit) alias() string {
	return "/" + u.folder + "/" + strings.ReplaceAll(words.Visible(filepath.Base(u.Name)), "\n", " ")
}

func (u *unit) importPath() string { return "workspace/" + u.folder }

// reword puts the user's name for the file into what the go command said.
func (u *unit) reword(message string) string {
	ours := regexp.MustCompile(`\S*(` + regexp.QuoteMeta(u.alias()) + `|` + u.folder + `[/\\]game\.go)|` + u.importPath() + `\b`)
	return ours.ReplaceAllLiteralString(message, u.Name)
}
