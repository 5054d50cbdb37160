package cells

// Inspection gives a name's declaration and its doc comment. Compiled packages hold no comments, so for a library's
// name the source of its package is parsed, once for each question, on top of the cost in cursor.go.

import (
	"cmp"
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
)

// Inspect describes the name at the cursor, or else the function whose arguments it is in.
func (s *Session) Inspect(ctx context.Context, code string, cursor int) string {
	if s.lock(ctx) != nil {
		return ""
	}
	defer s.unlock()
	start, end := nameAround(code, cursor)
	if start == end {
		typed := scan(code[:cursor])
		for _, l := range typed.lexemes {
			if l.Token == token.LPAREN && l.depth == len(typed.closers)-1 {
				start, _ = nameAround(code, l.offset)
			}
		}
	}
	at := s.locate(ctx, code, start)
	if at == nil {
		return ""
	}
	return strings.TrimSpace(at.describe())
}

func (at *occurrence) describe() string {
	object := at.info.ObjectOf(at.name)
	if name, ok := object.(*types.PkgName); ok {
		return at.describePackage(name.Imported())
	}
	if object != nil {
		return types.ObjectString(object, qualifier) + "\n\n" + at.docOf(object)
	}
	if at.selector != nil {
		return ""
	}
	// A package's name on its own is no expression, so it was not resolved.
	pkg, err := at.Import(at.nextImports[at.name.Name])
	if err != nil {
		pkg = at.guessPackage(at.name.Name, nil)
	}
	if pkg == nil {
		return ""
	}
	return at.describePackage(pkg)
}

func (s *Session) describePackage(pkg *types.Package) string {
	text := "package " + pkg.Name() + ` // import "` + pkg.Path() + "\"\n\n"
	for _, f := range s.parsePackage(token.NewFileSet(), pkg.Path()) {
		text += f.Doc.Text()
	}
	return text
}

// receiverPrefix is "T." for a method of T, and otherwise empty.
func receiverPrefix(object types.Object) string {
	if fn, ok := object.(*types.Func); ok && fn.Signature().Recv() != nil {
		if named, ok := deref(fn.Signature().Recv().Type()).(*types.Named); ok {
			return named.Obj().Name() + "."
		}
	}
	return ""
}

func (c *checked) docOf(object types.Object) string {
	name := receiverPrefix(object) + object.Name()
	switch {
	case object == c.ctxVar:
		return "ctx is cancelled when the cell is interrupted."
	case object == c.displayFunc:
		return "Display shows a value now, as the last expression of a cell is shown."
	case object.Pkg() == nil:
		return c.docInPackage("builtin", name, 0)
	case inLibrary(object):
		line := 0
		if v, ok := object.(*types.Var); ok && v.IsField() || name != object.Name() {
			line = c.packages.Line(object.Pos())
		}
		return c.docInPackage(object.Pkg().Path(), object.Name(), line)
	case c.isDeclared(name) && c.variableOf[object] == nil:
		return c.nextDecls.find(name).doc
	}
	return ""
}

func (s *Session) parsePackage(fset *token.FileSet, path string) (files []*ast.File) {
	for _, name := range s.packages.Files(path) {
		if f, err := parser.ParseFile(fset, name, nil, parser.ParseComments|parser.SkipObjectResolution); err == nil {
			files = append(files, f)
		}
	}
	return files
}

// docInPackage finds the comment of a name. A field or a method is told from others of
// its name by its line; for any other name that is 0.
func (s *Session) docInPackage(path, name string, line int) (doc string) {
	fset := token.NewFileSet()
	consider := func(idents []*ast.Ident, isMember bool, comments ...*ast.CommentGroup) {
		for _, ident := range idents {
			if ident.Name == name && (line == 0 && !isMember || fset.Position(ident.Pos()).Line == line) {
				for _, comment := range comments {
					doc = cmp.Or(doc, comment.Text())
				}
			}
		}
	}
	for _, f := range s.parsePackage(fset, path) {
		var group *ast.GenDecl
		ast.Inspect(f, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.FuncDecl:
				consider(declaredBy(n), n.Recv != nil, n.Doc)
				return false
			case *ast.GenDecl:
				group = n
			case *ast.TypeSpec:
				consider(declaredBy(n), false, n.Doc, group.Doc)
			case *ast.ValueSpec:
				consider(n.Names, false, n.Doc, n.Comment, group.Doc)
			case *ast.Field:
				consider(n.Names, true, n.Doc, n.Comment)
			}
			return true
		})
	}
	return doc
}
