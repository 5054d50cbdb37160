package cells

// Fields are never renamed, as %v and JSON show their names. So to the Go compiler an earlier cell's lower-case field
// is foreign: it belongs to another package. A unit reaches it by a cast to a struct of its own with the same names
// and layout. A cast of a pointer costs nothing when it runs, and one of a value at most a copy.

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
)

// structAlias is the name of a struct type literal with lower-case fields. Go tells such types
// apart by their package, so the first cell to write one exports an alias, and later cells use that.
type structAlias struct {
	*types.Struct
	unit int
	name string
}

func (e *emitter) aliasOf(t *types.Struct) (structAlias, bool) {
	for _, alias := range e.nextStructs {
		if types.Identical(alias.Struct, t) {
			return alias, true
		}
	}
	return structAlias{}, false
}

// aliasStructs finds the struct type literals that an earlier cell has written too,
// and exports those that none has.
func (e *emitter) aliasStructs(f file) {
	e.file = f
	named := map[ast.Expr]bool{}
	for spec := range nodes[*ast.TypeSpec](f.File) {
		named[spec.Type] = !spec.Assign.IsValid()
	}
	literals := slices.Collect(nodes[*ast.StructType](f.File))
	for _, literal := range slices.Backward(literals) { // the inner before the outer
		t, ok := e.info.TypeOf(literal).(*types.Struct)
		if !ok || named[literal] || !hasField(t, func(f *types.Var) bool { return !f.Exported() || f.Embedded() }) {
			continue
		}
		alias, known := e.aliasOf(t)
		if known && alias.unit != e.unit {
			e.borrowed[t] = alias
		} else if !known && !e.usesLocals(literal) {
			name := "T" + numbered(len(e.nextStructs)) + "struct"
			e.nextStructs = append(e.nextStructs, structAlias{t, e.unit, name})
			e.printf("type %s = %s\n", name, e.rewrite(literal))
		}
	}
}

// usesLocals reports whether a type uses anything that is local to a function.
func (e *emitter) usesLocals(node ast.Node) bool {
	for name := range nodes[*ast.Ident](node) {
		object := e.info.Uses[name]
		if object != nil && e.importedAs(name) == nil && inNotebook(object.Pkg()) && isLocal(object) {
			return true
		}
	}
	return false
}

func hasField(t *types.Struct, accept func(*types.Var) bool) bool {
	return slices.ContainsFunc(slices.Collect(t.Fields()), accept)
}

// isForeign reports whether a field is one that the compiler will not let this unit name.
func (e *emitter) isForeign(t *types.Struct, field *types.Var) bool {
	_, borrowed := e.borrowed[t]
	return !field.Exported() && inNotebook(field.Pkg()) && (field.Pkg() != e.pkg || borrowed)
}

func (e *emitter) hasForeignField(t *types.Struct) bool {
	return t != nil && hasField(t, func(field *types.Var) bool { return e.isForeign(t, field) })
}

// structOf is the struct that an expression is or points to, or nil.
func (e *emitter) structOf(expr ast.Expr) *types.Struct {
	t, _ := deref(e.info.TypeOf(expr)).Underlying().(*types.Struct)
	return t
}

func (e *emitter) cast(to, value string) string { return e.rt("Cast") + "[" + to + "](" + value + ")" }

func (e *emitter) pointerTo(value string) string { return e.rt("Pointer") + "(" + value + ")" }

// selector rewrites x.name. To a lower-case field it writes out the path through any embedded fields,
// with a cast before each foreign one.
func (e *emitter) selector(n *ast.SelectorExpr) string {
	if pkg := e.importedAs(n.X); pkg != nil {
		return e.imported(pkg.Path(), pkg.Name(), n.Sel.Name)
	}
	selection := e.info.Selections[n]
	if selection == nil || selection.Kind() != types.FieldVal || selection.Obj().Exported() {
		return e.rewriteChildren(n)
	}
	text := e.rewrite(n.X)
	t := selection.Recv()
	addressable := e.info.Types[n.X].Addressable()
	for _, index := range selection.Index() {
		address := "&" + text
		if deref(t) != t {
			address = text
			addressable = true
		}
		s := deref(t).Underlying().(*types.Struct)
		field := s.Field(index)
		if e.isForeign(s, field) && addressable {
			text = fmt.Sprintf("(*%s)(%s(%s))", e.layoutExpr(s), e.typeExpr(unsafePointer), address)
		} else if e.isForeign(s, field) {
			text = e.cast(e.layoutExpr(s), text)
		}
		text += "." + field.Name()
		t = field.Type()
	}
	return text
}

func (e *emitter) isForeignLiteral(n *ast.CompositeLit) bool {
	return len(n.Elts) > 0 && e.hasForeignField(e.structOf(n))
}

// foreignLiteral fills a struct of the unit's own, and casts that.
func (e *emitter) foreignLiteral(n *ast.CompositeLit) string {
	t := e.info.TypeOf(n)
	elements := e.rewriteChildren(&ast.CompositeLit{Lbrace: n.Lbrace, Elts: n.Elts, Rbrace: n.Rbrace})
	text := e.cast(e.typeExpr(deref(t)), e.layoutExpr(e.structOf(n))+e.at(n.Lbrace)+elements)
	if deref(t) != t { // as in []*T{{…}}
		return e.pointerTo(text)
	}
	return text
}

// isForeignConversion reports a conversion between structs whose fields are of different cells.
func (e *emitter) isForeignConversion(n *ast.CallExpr) bool {
	if !e.info.Types[n.Fun].IsType() || len(n.Args) != 1 {
		return false
	}
	to, from := e.structOf(n.Fun), e.structOf(n.Args[0])
	return to != nil && from != nil && (e.hasForeignField(to) || e.hasForeignField(from))
}
