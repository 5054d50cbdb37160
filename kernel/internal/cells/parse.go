package cells

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"strconv"
	"strings"

	"github.com/crab/crab/kernel/internal/wire"
)

const packageName = "notebook"

// source is a text and where it was typed.
type source struct {
	text               string
	cell, line, column int
}

func sourceAt(piece Piece, start, end int) source {
	before := piece.Code[:start]
	return source{piece.Code[start:end], piece.Cell, strings.Count(before, "\n") + 1, start - strings.LastIndexByte(before, '\n')}
}

func lineDirective(file string, line, column int) string {
	return fmt.Sprintf("/*line %s:%d:%d*/", file, line, column)
}

// file is a source parsed as a Go file of its own.
type file struct {
	*ast.File
	// whole is all that was parsed, and start is where the source begins in it.
	whole string
	start int
}

func (s source) parse(fset *token.FileSet, before, after string) (file, error) {
	head := "package " + packageName + ";" + before + lineDirective(fmt.Sprintf("In[%d]", s.cell), s.line, s.column)
	f := file{whole: head + s.text + after, start: len(head)}
	var err error
	f.File, err = parser.ParseFile(fset, "", f.whole, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok { // later errors follow from the first
		first := list[0]
		if end := len(head) + len(strings.TrimRight(s.text, " \t\n")); first.Pos.Offset >= end {
			first.Pos = fset.Position(f.FileStart + token.Pos(end))
			first.Msg = "the cell ends too soon: " + strings.Split(first.Msg, ", found")[0]
		}
		err = &Error{Lines: []string{first.Error()}}
	}
	return f, err
}

func (s source) parseStatements(fset *token.FileSet) (file, error) {
	// A stray closing brace would end the function early, and could hide what follows it.
	open := 0
	for _, l := range scan(s.text).lexemes {
		switch l.Token {
		case token.LBRACE:
			open++
		case token.RBRACE:
			if open--; open < 0 {
				at := sourceAt(Piece{Code: s.text}, l.offset, l.offset)
				return file{}, &Error{Lines: []string{fmt.Sprintf("In[%d]:%d:%d: unexpected }", s.cell, at.line, at.column)}}
			}
		}
	}
	return s.parse(fset, "func _() {", "\n}")
}

func (f file) offset(pos token.Pos) int { return int(pos - f.FileStart) }

func (f file) statements() []ast.Stmt { return f.Decls[0].(*ast.FuncDecl).Body.List }

// importSpec is an import as typed; its name is "" if none was given.
type importSpec struct {
	name, path string
	where      token.Position
}

// parsed is a piece of Go, taken apart.
type parsed struct {
	Piece
	imports []importSpec
	decls   []*declaration
	body    source
	// inits and main are functions that run without being called.
	inits []string
	main  bool
}

// parsePiece returns what it could parse even with an error, for completion.
func parsePiece(fset *token.FileSet, piece Piece) (p *parsed, err error) {
	p = &parsed{Piece: piece}
	statements, isProgram := piece.Code, false
	note := func(problem error) {
		if err == nil {
			err = problem
		}
	}
	for _, span := range scan(piece.Code).declarations(len(piece.Code)) {
		src := sourceAt(piece, span.start, span.end)
		statements = blank(statements, span.start, span.end)
		if span.keyword == token.PACKAGE {
			isProgram = true
			continue
		}
		f, problem := src.parse(fset, "", "\n")
		if note(problem); len(f.Decls) == 0 {
			continue
		}
		if fn, ok := f.Decls[0].(*ast.FuncDecl); ok && fn.Recv == nil && fn.Name.Name == "init" {
			name := "init" + wire.Mark + strconv.Itoa(len(p.inits)) + wire.Mark
			src.text, p.inits = strings.Replace(src.text, "init", name, 1), append(p.inits, name)
			f, _ = src.parse(fset, "", "\n")
		}
		for _, spec := range f.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			p.imports = append(p.imports, importSpec{"", path, fset.Position(spec.Pos())})
			if spec.Name != nil {
				p.imports[len(p.imports)-1].name = spec.Name.Name
			}
		}
		if span.keyword != token.IMPORT {
			d := newDeclaration(src, f)
			d.doc = commentBefore(piece.Code[:span.start])
			p.decls, p.main = append(p.decls, d), p.main || d.defines("main")
		}
	}
	p.body = source{statements, piece.Cell, 1, 1}
	body, problem := p.body.parseStatements(fset)
	if note(problem); problem == nil {
		// A whole program that was pasted in runs. Elsewhere main is a function like any other.
		for _, statement := range body.statements() {
			_, isVar := statement.(*ast.DeclStmt)
			isProgram = isProgram && isVar
		}
	}
	p.main = p.main && isProgram
	return p, err
}

// commentBefore is the // comment that ends the text.
func commentBefore(text string) (doc string) {
	lines := strings.Split(text, "\n")
	for i := len(lines) - 2; i >= 0; i-- {
		line, ok := strings.CutPrefix(strings.TrimSpace(lines[i]), "//")
		if !ok {
			break
		}
		doc = strings.TrimPrefix(line, " ") + "\n" + doc
	}
	return doc
}

// declaredBy lists the names that a statement of the cell itself declares.
func declaredBy(statement ast.Stmt) (names []*ast.Ident) {
	add := func(name ast.Expr) {
		if ident, ok := name.(*ast.Ident); ok && ident.Name != "_" {
			names = append(names, ident)
		}
	}
	switch s := statement.(type) {
	case *ast.AssignStmt:
		for _, left := range s.Lhs {
			if s.Tok == token.DEFINE {
				add(left)
			}
		}
	case *ast.DeclStmt:
		for _, spec := range s.Decl.(*ast.GenDecl).Specs {
			if values, ok := spec.(*ast.ValueSpec); ok {
				for _, name := range values.Names {
					add(name)
				}
			}
		}
	}
	return names
}
