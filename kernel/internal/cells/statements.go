package cells

// A cell's statements are checked as the body of one function. An earlier variable that is not in the package's scope
// is a parameter of it, so that x := x + 1 works; and a statement that declares a name for the second time opens a
// new block. A variable keeps its slot for as long as its name keeps its type, so that functions which were compiled
// earlier see its new value. This takes one pass over the statements and one over the session's variables.

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
)

// statement is one at the top level of a cell.
type statement struct {
	ast.Stmt
	// opensBlock puts it in a new block, with all that follows, so that it can declare a name again.
	opensBlock bool
	variables  []*variable
}

func (c *checked) checkStatements() {
	fn := *c.body.function()
	params := c.earlierAsParameters(fn.Pos())
	fn.Type = &ast.FuncType{Func: fn.Pos(), Params: &ast.FieldList{List: params}}
	fn.Body = c.nestStatements(fn.Body)
	c.checkFiles(c.withImports(c.body, c.bodyImports, &fn))
	for _, param := range params {
		name := param.Names[0]
		c.variableOf[c.info.Defs[name]] = c.earlier[name.Name]
	}
	c.collectVariables()
}

func (c *checked) earlierAsParameters(at token.Pos) (params []*ast.Field) {
	for _, name := range sortedKeys(c.earlier) {
		v := c.earlier[name]
		// Running game := game{} again must find the type, not the last run's variable.
		if c.scope.Lookup(name) == v.object || v.shadows && c.redeclares(name) {
			continue
		}
		c.scope.Insert(types.NewTypeName(token.NoPos, c.pkg, mark+name, v.object.Type()))
		params = append(params, &ast.Field{
			Names: []*ast.Ident{{NamePos: at, Name: name}},
			Type:  ast.NewIdent(mark + name),
		})
	}
	return params
}

// nestStatements fills c.statements, and returns a body that has them in their blocks.
func (c *checked) nestStatements(flat *ast.BlockStmt) *ast.BlockStmt {
	body := &ast.BlockStmt{Lbrace: flat.Lbrace, Rbrace: flat.Rbrace}
	block := body
	var inBlock nameSet
	openBlock := func(at token.Pos) {
		inner := &ast.BlockStmt{Lbrace: at, Rbrace: flat.Rbrace}
		block.List = append(block.List, inner)
		block = inner
		inBlock = nameSet{}
	}
	openBlock(flat.Lbrace) // apart from the parameters
	for _, s := range flat.List {
		names := declaredBy(s)
		repeats := 0
		for _, name := range names {
			if inBlock[name.Name] {
				repeats++
			}
		}
		// Go itself allows := to repeat some of its names.
		opensBlock := repeats > 0 && (isVarDecl(s) || repeats == len(names))
		if opensBlock {
			openBlock(s.Pos())
		}
		for _, name := range names {
			inBlock[name.Name] = true
		}
		block.List = append(block.List, s)
		c.statements = append(c.statements, &statement{Stmt: s, opensBlock: opensBlock})
	}
	return body
}

// collectVariables gives each statement the variables that it declares.
func (c *checked) collectVariables() {
	packageNames := nameSet{}
	for name := range nodes[*ast.Ident](c.body.File) {
		if c.importedAs(name) != nil {
			packageNames[name.Name] = true
		}
	}
	for _, s := range c.statements {
		for _, name := range declaredBy(s.Stmt) {
			object, ok := c.info.ObjectOf(name).(*types.Var)
			if !ok {
				continue
			}
			if c.variableOf[object] == nil {
				c.declareVariable(object, packageNames[name.Name] || c.isDeclared(name.Name))
			}
			s.variables = append(s.variables, c.variableOf[object])
		}
	}
}

// declareVariable gives a variable the slot that its name had, if the type is the same, or else a new one.
func (c *checked) declareVariable(object *types.Var, shadows bool) {
	name := object.Name()
	v := &variable{object: object, cell: c.Cell, shadows: shadows, escapes: new(false)}
	last := cmp.Or(c.declared[name], c.earlier[name])
	if last != nil && last.globalIn == 0 && types.Identical(last.object.Type(), object.Type()) {
		v.slot, v.escapes = last.slot, last.escapes
	} else {
		c.lastSlot++
		v.slot = c.lastSlot
	}
	c.variableOf[object] = v
	c.declared[name] = v
}
