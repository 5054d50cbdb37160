package cells

import (
	"go/ast"
	"go/token"
	"go/types"
)

// checked is one round of type-checking a cell.
type checked struct {
	*plan
	pkg     *types.Package
	info    *types.Info
	checker *types.Checker

	written    []*declaration
	files      map[*declaration]file
	body       file
	statements []statement
	problems   []problem

	// vars maps each object that stands for a variable of the notebook to it.
	vars map[types.Object]*variable
	// earlier holds the session's variables as this cell sees them, and final
	// the last declaration in the cell of each name.
	earlier, final map[string]*variable
	// ctx and display are the predeclared names, where nothing hides them.
	ctxVar, displayFunc types.Object
}

// check type-checks in three steps: declarations without their bodies, then
// statements, then the bodies. So a function sees the variables of its own cell,
// and those can have the types of that cell.
func (pl *plan) check() (c *checked, err error) {
	c = &checked{
		plan: pl, pkg: types.NewPackage(packageName, packageName), written: pl.toWrite(),
		files: map[*declaration]file{}, vars: map[types.Object]*variable{}, earlier: map[string]*variable{}, final: map[string]*variable{},
		info: &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Selections: map[*ast.SelectorExpr]*types.Selection{}, Scopes: map[ast.Node]*types.Scope{},
		},
	}
	for _, d := range c.written {
		c.files[d], _ = d.parse(pl.fset, "", "\n") // its errors were reported when it was typed
	}
	if c.body, err = pl.body.parseStatements(pl.fset); c.body.File == nil || len(c.body.Decls) == 0 {
		return nil, err
	}
	c.checker = types.NewChecker(&types.Config{Importer: importer{pl}, Error: c.report}, pl.fset, c.pkg, c.info)
	c.predeclare()
	c.checkSignatures()
	c.checkStatements()
	c.checkBodies()
	return c, nil
}

type importer struct{ *plan }

func (i importer) Import(path string) (*types.Package, error) { return i.packages.Import(i.ctx, path) }

func (c *checked) run(files ...*ast.File) { _ = c.checker.Files(files) } // report gets every error

func (c *checked) checkSignatures() {
	var files []*ast.File
	for _, d := range c.written {
		decl := c.files[d].Decls[0]
		if fn, ok := decl.(*ast.FuncDecl); ok {
			signature := *fn
			signature.Body, decl = nil, &signature
		}
		files = append(files, c.withImports(c.files[d], d.imports, decl))
	}
	c.run(files...)
	recaster := c.newRecaster()
	for name, v := range c.Session.vars {
		if !c.hidden[name] && c.earlier[name] == nil {
			c.keep(recaster.variable(v))
		}
	}
}

func (c *checked) checkBodies() {
	for name, v := range c.final {
		if object := types.NewVar(token.NoPos, c.pkg, name, v.object.Type()); c.pkg.Scope().Insert(object) == nil {
			c.vars[object] = v
		}
	}
	var files []*ast.File
	for _, d := range c.written {
		if fn, ok := c.files[d].Decls[0].(*ast.FuncDecl); ok && fn.Body != nil {
			nameless := *fn
			nameless.Name = &ast.Ident{NamePos: fn.Name.Pos(), Name: "_"}
			files = append(files, c.withImports(c.files[d], d.imports, &nameless))
		}
	}
	c.run(files...)
}

// used lists the notebook's own declarations and variables that a file uses.
func (c *checked) used(f file) (objects []types.Object) {
	for node := range ast.Preorder(f.File) {
		if name, ok := node.(*ast.Ident); ok {
			if o := c.info.Uses[name]; o != nil && (c.vars[o] != nil || ours(o.Pkg()) && o.Parent() == o.Pkg().Scope()) {
				objects = append(objects, o)
			}
		}
	}
	return objects
}

// record notes in each written declaration what it defines and uses.
func (c *checked) record() {
	for _, d := range c.written {
		d.uses, d.objects = map[string]bool{}, nil
		for _, object := range c.used(c.files[d]) {
			d.uses[object.Name()] = true
		}
		for name := range d.names {
			if object := c.pkg.Scope().Lookup(name); object != nil {
				d.objects = append(d.objects, object)
			}
		}
	}
}
