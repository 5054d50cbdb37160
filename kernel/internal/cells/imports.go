package cells

// An import line holds for all later cells, but a declaration keeps the imports that it was typed with. A package
// that is used with no import line is found from the type checker's error, which costs one more round of checking.
// Such an import holds only for the declaration or the statements that needed it.

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Import makes a plan a [types.Importer].
func (pl *plan) Import(path string) (*types.Package, error) { return pl.packages.Import(pl.ctx, path) }

func (pl *plan) addImports() error {
	for _, spec := range pl.importSpecs {
		pkg, err := pl.Import(spec.path)
		if pl.ctx.Err() != nil {
			return context.Cause(pl.ctx)
		}
		if err != nil {
			return fmt.Errorf("%v: cannot import %q: %w", spec.place, spec.path, err)
		}
		switch name := cmp.Or(spec.name, pkg.Name()); name {
		case "_":
		case ".":
			if !slices.Contains(pl.nextDotImports, spec.path) {
				pl.nextDotImports = append(pl.nextDotImports, spec.path)
			}
		default:
			pl.nextImports[name] = spec.path
			pl.hidden[name] = true
		}
	}
	return nil
}

// sameImports reports that no name in an earlier declaration has come to mean another package.
func (pl *plan) sameImports(old *declaration) bool {
	return !slices.ContainsFunc(scan(old.text).lexemes, func(l lexeme) bool {
		before, now := old.imports[l.text], pl.nextImports[l.text]
		return before != "" && now != "" && before != now
	})
}

// importMissing imports the packages that are used with no import line, and reports whether there were any.
func (c *checked) importMissing() (added bool) {
	for _, err := range c.typeErrors {
		imports, f := c.bodyImports, c.body
		if err.decl != nil {
			imports, f = err.decl.imports, c.files[err.decl]
		}
		name, undefined := strings.CutPrefix(err.Msg, "undefined: ")
		members := f.selections()[name]
		if !undefined || len(members) == 0 || imports[name] != "" {
			continue
		}
		if pkg := c.guessPackage(name, members); pkg != nil {
			imports[name] = pkg.Path()
			added = true
		}
	}
	return added
}

// guessPackage chooses among the known packages of one name, such as math/rand and crypto/rand. It takes the first
// that has all the members, or else the first of all, or else nil.
func (pl *plan) guessPackage(name string, members []string) (first *types.Package) {
	for _, path := range pl.packages.Known() {
		if defaultName(path) != name {
			continue
		}
		pkg, err := pl.Import(path)
		if err != nil {
			continue
		}
		if !slices.ContainsFunc(members, func(member string) bool { return pkg.Scope().Lookup(member) == nil }) {
			return pkg
		}
		first = cmp.Or(first, pkg)
	}
	return first
}

// defaultName is the name of a known package.
func defaultName(importPath string) string { return path.Base(strings.TrimSuffix(importPath, "/v2")) }

// selections lists, for each name that stands before a dot, what stands after it.
func (f file) selections() map[string][]string {
	found := map[string][]string{}
	for selector := range nodes[*ast.SelectorExpr](f.File) {
		if base, ok := selector.X.(*ast.Ident); ok {
			found[base.Name] = append(found[base.Name], selector.Sel.Name)
		}
	}
	return found
}

// withImports makes a file like f, of one declaration and the imports that it could mean.
func (c *checked) withImports(f file, imports map[string]string, decl ast.Decl) *ast.File {
	specs := &ast.GenDecl{Tok: token.IMPORT}
	add := func(name, path string) {
		specs.Specs = append(specs.Specs, &ast.ImportSpec{
			Name: &ast.Ident{NamePos: f.Name.Pos(), Name: name},
			Path: &ast.BasicLit{ValuePos: f.Name.Pos(), Kind: token.STRING, Value: strconv.Quote(path)},
		})
	}
	for _, name := range sortedKeys(f.selections()) {
		if path := imports[name]; path != "" && c.isFree(name) {
			add(name, path)
		}
	}
	for _, path := range c.nextDotImports {
		add(".", path)
	}
	whole := *f.File
	whole.Decls = []ast.Decl{specs, decl}
	return &whole
}

// importedAs is the package that an expression names, or nil.
func (c *checked) importedAs(expr ast.Expr) *types.Package {
	name, _ := expr.(*ast.Ident)
	if pkg, ok := c.info.Uses[name].(*types.PkgName); ok {
		return pkg.Imported()
	}
	return nil
}
