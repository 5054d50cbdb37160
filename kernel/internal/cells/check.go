package cells

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/crab/crab/internal/toolchain"
	"github.com/crab/crab/kernel/internal/wire"
)

const displayPath = toolchain.Module + "/kernel/display"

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

// statement is one of the cell itself.
type statement struct {
	ast.Stmt
	// nested puts it in a block of its own, with all that follows, so that it
	// can declare a name again.
	nested    bool
	variables []*variable
}

type problem struct {
	types.Error
	in *declaration // nil for the statements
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

func (c *checked) report(err error) {
	var p problem
	p.Error, _ = errors.AsType[types.Error](err) // the checker reports no other kind
	for d, f := range c.files {
		if f.FileStart <= p.Pos && p.Pos <= f.FileEnd {
			p.in = d
		}
	}
	if !c.harmless(p) && !slices.ContainsFunc(c.problems, func(q problem) bool { return q.Pos == p.Pos && q.Msg == p.Msg }) {
		c.problems = append(c.problems, p)
	}
}

// harmless accepts what a notebook allows and a Go file does not.
func (c *checked) harmless(p problem) bool {
	if strings.Contains(p.Msg, " imported ") && strings.HasSuffix(p.Msg, "not used") {
		return true
	}
	// This one check tells packages apart by more than their path.
	if strings.HasPrefix(p.Msg, "implicit assignment to unexported field") && inOwnLiteral(p) {
		return true
	}
	if p.in != nil {
		fn, ok := c.files[p.in].Decls[0].(*ast.FuncDecl)
		return ok && fn.Body != nil && strings.HasSuffix(p.Msg, "missing function body")
	}
	for _, s := range c.statements {
		if _, ok := s.Stmt.(*ast.ExprStmt); ok && s.Pos() <= p.Pos && p.Pos < s.End() && strings.HasSuffix(p.Msg, "is not used") {
			return true
		}
		if strings.HasPrefix(p.Msg, "declared and not used") && slices.ContainsFunc(declaredBy(s.Stmt), func(name *ast.Ident) bool { return name.Pos() == p.Pos }) {
			return true
		}
	}
	return false
}

func inOwnLiteral(p problem) bool {
	_, t, _ := strings.Cut(p.Msg, " of type ")
	name, _, _ := strings.Cut(strings.TrimPrefix(t, "*"), "[")
	return strings.HasPrefix(name, packageName+".") || !strings.Contains(name, ".") || strings.HasPrefix(name, "struct{")
}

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

func (c *checked) run(files ...*ast.File) { _ = c.checker.Files(files) } // report gets every error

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

func (c *checked) checkStatements() {
	fn := *c.body.Decls[0].(*ast.FuncDecl)
	var params []*ast.Field
	for _, name := range slices.Sorted(maps.Keys(c.earlier)) {
		// Running game := game{} again must find the type, not the last run's variable.
		if v := c.earlier[name]; c.pkg.Scope().Lookup(name) != v.object && (!v.shadows || !c.redeclares(name)) {
			alias := types.NewTypeName(token.NoPos, c.pkg, wire.Mark+name, v.object.Type())
			c.pkg.Scope().Insert(alias)
			params = append(params, &ast.Field{Names: []*ast.Ident{{NamePos: fn.Pos(), Name: name}}, Type: ast.NewIdent(alias.Name())})
		}
	}
	fn.Type = &ast.FuncType{Func: fn.Pos(), Params: &ast.FieldList{List: params}}
	outer := fn.Body
	nest := func(block *ast.BlockStmt, at token.Pos) *ast.BlockStmt {
		inner := &ast.BlockStmt{Lbrace: at, Rbrace: outer.Rbrace}
		block.List = append(block.List, inner)
		return inner
	}
	fn.Body = &ast.BlockStmt{Lbrace: outer.Lbrace, Rbrace: outer.Rbrace}
	block, inBlock := nest(fn.Body, outer.Lbrace), map[string]bool{}
	for _, s := range outer.List {
		names, repeats := declaredBy(s), 0
		for _, name := range names {
			if inBlock[name.Name] {
				repeats++
			}
		}
		_, isVar := s.(*ast.DeclStmt)
		nested := repeats > 0 && (isVar || repeats == len(names))
		if nested {
			block, inBlock = nest(block, s.Pos()), map[string]bool{}
		}
		for _, name := range names {
			inBlock[name.Name] = true
		}
		block.List, c.statements = append(block.List, s), append(c.statements, statement{Stmt: s, nested: nested})
	}
	c.run(c.withImports(c.body, c.bodyImports, &fn))
	for _, param := range params {
		c.vars[c.info.Defs[param.Names[0]]] = c.earlier[param.Names[0].Name]
	}
	c.collectVariables()
}

// collectVariables gives each declared variable its slot: the one that its name
// had, if the type is the same.
func (c *checked) collectVariables() {
	shadowed := map[string]bool{}
	for node := range ast.Preorder(c.body.File) {
		if name, ok := node.(*ast.Ident); ok {
			_, isPackage := c.info.Uses[name].(*types.PkgName)
			shadowed[name.Name] = shadowed[name.Name] || isPackage || c.find(name.Name) != nil
		}
	}
	for i := range c.statements {
		s := &c.statements[i]
		for _, name := range declaredBy(s.Stmt) {
			object, ok := c.info.ObjectOf(name).(*types.Var)
			if !ok {
				continue
			}
			if c.vars[object] == nil {
				v := &variable{object: object, cell: c.Cell, shadows: shadowed[name.Name], shared: new(false)}
				last := c.final[name.Name]
				if last == nil {
					last = c.earlier[name.Name]
				}
				if last != nil && last.resident == 0 && types.Identical(last.object.Type(), object.Type()) {
					v.slot, v.shared = last.slot, last.shared
				} else {
					c.lastSlot++
					v.slot = c.lastSlot
				}
				c.vars[object], c.final[name.Name] = v, v
			}
			s.variables = append(s.variables, c.vars[object])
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
