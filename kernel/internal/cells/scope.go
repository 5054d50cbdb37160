package cells

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/crab/crab/internal/gobuild/toolchain"
)

const displayPath = toolchain.Module + "/kernel/display"

// selections lists, for each name that stands before a dot, what stands after it.
func selections(f *ast.File) map[string][]string {
	found := map[string][]string{}
	for node := range ast.Preorder(f) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if base, ok := selector.X.(*ast.Ident); ok {
				found[base.Name] = append(found[base.Name], selector.Sel.Name)
			}
		}
	}
	return found
}

// isFree reports that no declaration or variable in sight has this name.
func (c *checked) isFree(name string) bool {
	return c.pkg.Scope().Lookup(name) == nil && c.find(name) == nil
}

// withImports makes a file of one declaration and the imports that it could mean.
func (c *checked) withImports(f file, imports map[string]string, decl ast.Decl) *ast.File {
	specs := &ast.GenDecl{Tok: token.IMPORT}
	add := func(name, path string) {
		at := f.Name.Pos()
		specs.Specs = append(specs.Specs, &ast.ImportSpec{Name: &ast.Ident{NamePos: at, Name: name}, Path: &ast.BasicLit{ValuePos: at, Kind: token.STRING, Value: strconv.Quote(path)}})
	}
	for _, name := range slices.Sorted(maps.Keys(selections(f.File))) {
		if path := imports[name]; path != "" && c.isFree(name) {
			add(name, path)
		}
	}
	for _, path := range c.dotted {
		add(".", path)
	}
	whole := *f.File
	whole.Decls = []ast.Decl{specs, decl}
	return &whole
}

func (c *checked) redeclares(name string) bool {
	return slices.ContainsFunc(c.body.statements(), func(s ast.Stmt) bool {
		return slices.ContainsFunc(declaredBy(s), func(ident *ast.Ident) bool { return ident.Name == name })
	})
}

// predeclare fills the scope with what is not written out again.
func (c *checked) predeclare() {
	scope := c.pkg.Scope()
	for _, d := range c.all {
		if _, rewritten := c.files[d]; !rewritten {
			for _, object := range d.objects {
				scope.Insert(object)
			}
		}
	}
	for name, v := range c.Session.vars {
		if !c.hidden[name] && !c.mentionsRewritten(v.object.Type()) {
			c.keep(v)
		}
	}
	mentions := func(name string) bool {
		return c.isFree(name) && c.Session.vars[name] == nil && (strings.Contains(c.body.whole, name) ||
			slices.ContainsFunc(c.written, func(d *declaration) bool { return strings.Contains(d.text, name) }))
	}
	if mentions("Display") {
		if pkg, err := c.packages.Import(c.ctx, displayPath); err == nil {
			c.displayFunc = types.NewFunc(token.NoPos, c.pkg, "Display", pkg.Scope().Lookup("Display").Type().(*types.Signature))
			scope.Insert(c.displayFunc)
		}
	}
	if mentions("ctx") {
		if pkg, err := c.packages.Import(c.ctx, "context"); err == nil {
			c.ctxVar = types.NewVar(token.NoPos, c.pkg, "ctx", pkg.Scope().Lookup("Context").Type())
			scope.Insert(c.ctxVar)
		}
	}
}

// keep lets the cell see an earlier variable. One that the cell declares again,
// or that shares its name with a declaration, is seen by the statements alone.
func (c *checked) keep(v *variable) {
	name := v.object.Name()
	c.earlier[name], c.vars[v.object] = v, v
	if !c.redeclares(name) && c.find(name) == nil {
		c.pkg.Scope().Insert(v.object)
	}
}
