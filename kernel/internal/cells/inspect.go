package cells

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
	unlock, err := s.lock(ctx)
	if err != nil {
		return ""
	}
	defer unlock()
	start, end := nameAround(code, cursor)
	if start == end {
		typed := scan(code[:cursor])
		for _, l := range typed.lexemes {
			if l.Token == token.LPAREN && l.depth == len(typed.closers)-1 {
				start, end = nameAround(code, l.offset)
			}
		}
	}
	at, ok := s.locate(ctx, code, start)
	if !ok {
		return ""
	}
	object := at.info.ObjectOf(at.name)
	if name, ok := object.(*types.PkgName); ok {
		return s.describePackage(name.Imported())
	}
	if object != nil {
		return strings.TrimSpace(types.ObjectString(object, qualify) + "\n\n" + at.docOf(object))
	}
	// A package's name on its own is no expression, so it was not resolved.
	for _, path := range append([]string{at.plan.imports[code[start:end]]}, s.packages.Named(code[start:end])...) {
		if path == "" || at.selector != nil {
			continue
		}
		if pkg, err := s.packages.Import(ctx, path); err == nil {
			return s.describePackage(pkg)
		}
	}
	return ""
}

func receiverName(object types.Object) string {
	if fn, ok := object.(*types.Func); ok && fn.Signature().Recv() != nil {
		t := fn.Signature().Recv().Type()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if named, ok := t.(*types.Named); ok {
			return named.Obj().Name() + "."
		}
	}
	return ""
}

func (at spot) docOf(object types.Object) string {
	switch name := receiverName(object) + object.Name(); {
	case object == at.ctxVar:
		return "ctx is cancelled when the cell is interrupted."
	case object == at.displayFunc:
		return "Display shows a value now, as the last expression of a cell is shown."
	case object.Pkg() == nil:
		return at.docInPackage("builtin", name, 0)
	case !ours(object.Pkg()):
		line := 0
		if v, ok := object.(*types.Var); ok && v.IsField() || receiverName(object) != "" {
			line = at.packages.Line(object.Pos())
		}
		return at.docInPackage(object.Pkg().Path(), object.Name(), line)
	case at.find(name) != nil && at.vars[object] == nil:
		return at.find(name).doc
	}
	return ""
}

func (s *Session) sourceOf(fset *token.FileSet, path string) (files []*ast.File) {
	for _, name := range s.packages.Files(path) {
		if f, err := parser.ParseFile(fset, name, nil, parser.ParseComments|parser.SkipObjectResolution); err == nil {
			files = append(files, f)
		}
	}
	return files
}

func (s *Session) describePackage(pkg *types.Package) string {
	text := "package " + pkg.Name() + ` // import "` + pkg.Path() + "\"\n\n"
	for _, f := range s.sourceOf(token.NewFileSet(), pkg.Path()) {
		text += f.Doc.Text()
	}
	return strings.TrimSpace(text)
}

// docInPackage finds the comment of a name. A field or a method is told from its
// namesakes by its line; for any other name that is 0.
func (s *Session) docInPackage(path, name string, line int) (doc string) {
	fset := token.NewFileSet()
	consider := func(ident *ast.Ident, member bool, comments ...*ast.CommentGroup) {
		if ident.Name == name && (line == 0 && !member || fset.Position(ident.Pos()).Line == line) {
			for _, comment := range comments {
				doc = cmp.Or(doc, comment.Text())
			}
		}
	}
	for _, f := range s.sourceOf(fset, path) {
		var group *ast.GenDecl
		ast.Inspect(f, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.FuncDecl:
				consider(n.Name, n.Recv != nil, n.Doc)
				return false
			case *ast.GenDecl:
				group = n
			case *ast.TypeSpec:
				consider(n.Name, false, n.Doc, group.Doc)
			case *ast.ValueSpec:
				for _, ident := range n.Names {
					consider(ident, false, n.Doc, n.Comment, group.Doc)
				}
			case *ast.Field:
				for _, ident := range n.Names {
					consider(ident, true, n.Doc, n.Comment)
				}
			}
			return true
		})
	}
	return doc
}
