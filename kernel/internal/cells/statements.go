package cells

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/crab/crab/kernel/internal/wire"
)

// statement is one of the cell itself.
type statement struct {
	ast.Stmt
	// nested puts it in a block of its own, with all that follows, so that it
	// can declare a name again.
	nested    bool
	variables []*variable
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
