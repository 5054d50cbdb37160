package cells

// The scope of a cell's package starts with the very objects that earlier cells declared, so their types stay
// identical from cell to cell. It lacks only what the cell is about to declare itself. Filling it is one pass over
// the session.

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// fillScope inserts what is not emitted again, and the predeclared names.
func (c *checked) fillScope() {
	for _, d := range c.nextDecls {
		if !c.emits(d) {
			for _, object := range d.objects {
				c.scope.Insert(object)
			}
		}
	}
	for name, v := range c.vars {
		if !c.hidden[name] && !c.mentionsEmitted(v.object.Type()) { // the others wait for migrateVariables
			c.addEarlier(v)
		}
	}
	if t := c.predeclaredType("Display", displayPath, "Display"); t != nil {
		c.displayFunc = types.NewFunc(token.NoPos, c.pkg, "Display", t.(*types.Signature))
		c.scope.Insert(c.displayFunc)
	}
	if t := c.predeclaredType("ctx", "context", "Context"); t != nil {
		c.ctxVar = types.NewVar(token.NoPos, c.pkg, "ctx", t)
		c.scope.Insert(c.ctxVar)
	}
}

// predeclaredType is the type of a package's member. It is nil if the name is taken, or if the unit
// does not mention it, which saves the import.
func (c *checked) predeclaredType(name, path, member string) types.Type {
	mentioned := strings.Contains(c.body.whole, name) ||
		slices.ContainsFunc(c.emitted, func(d *declaration) bool { return strings.Contains(d.text, name) })
	if !mentioned || !c.isFree(name) || c.vars[name] != nil {
		return nil
	}
	pkg, err := c.Import(path)
	if err != nil {
		return nil
	}
	return pkg.Scope().Lookup(member).Type()
}

// addEarlier lets the cell see an earlier variable. One that the cell declares again,
// or that shares its name with a declaration, is seen by the statements alone.
func (c *checked) addEarlier(v *variable) {
	name := v.object.Name()
	c.earlier[name] = v
	c.variableOf[v.object] = v
	if !c.redeclares(name) && !c.isDeclared(name) {
		c.scope.Insert(v.object)
	}
}

// topLevelNames lists the names that the cell's statements declare.
func (c *checked) topLevelNames() (names []*ast.Ident) {
	for _, s := range c.body.function().Body.List {
		names = append(names, declaredBy(s)...)
	}
	return names
}

func (c *checked) redeclares(name string) bool {
	return slices.ContainsFunc(c.topLevelNames(), func(ident *ast.Ident) bool { return ident.Name == name })
}

// isFree reports that no declaration or variable in scope has this name.
func (c *checked) isFree(name string) bool { return c.scope.Lookup(name) == nil && !c.isDeclared(name) }

func (c *checked) emits(d *declaration) bool { return c.files[d].File != nil }

// mentionsEmitted reports whether a type is written with one that this unit declares again.
func (c *checked) mentionsEmitted(t types.Type) bool {
	return slices.ContainsFunc(notebookTypeNames(t), func(name string) bool { return c.emits(c.nextDecls.find(name)) })
}
