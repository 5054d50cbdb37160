package cells

// A slot or a cast needs a type written out that the user never wrote. types.TypeString cannot do that, since the
// notebook's types and methods go by mangled names. The expression is identical to the type when the unit is
// compiled, unless isInexpressible says otherwise. Both stop at a named type, and so are linear in what is written.

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

var (
	unsafePointer = types.Typ[types.UnsafePointer]
	chanKeywords  = [...]string{types.SendRecv: "chan", types.SendOnly: "chan<-", types.RecvOnly: "<-chan"}
)

// isInexpressible reports a type that has a name in it which the unit cannot use.
func (e *emitter) isInexpressible(t types.Type) bool {
	switch t := t.(type) {
	case *types.Alias:
		return !isLibraryAlias(t) && e.isInexpressible(t.Rhs())
	case *types.Named:
		if isPrivate(t.Obj()) {
			return true
		}
	case *types.Struct:
		if _, ok := e.aliasOf(t); ok {
			return false
		}
		if hasField(t, func(field *types.Var) bool { return !field.Exported() }) {
			return true
		}
	case *types.Interface:
		for method := range t.Methods() {
			if isPrivate(method) {
				return true
			}
		}
	}
	return slices.ContainsFunc(components(t), e.isInexpressible)
}

func inLibrary(object types.Object) bool { return object.Pkg() != nil && !inNotebook(object.Pkg()) }

func isPrivate(object types.Object) bool { return inLibrary(object) && !object.Exported() }

// isLibraryAlias reports an alias that is written by its name, as what it stands for may be private.
func isLibraryAlias(t *types.Alias) bool {
	return inLibrary(t.Obj()) && t.Obj().Exported() && t.TypeArgs().Len() == 0
}

// typeExpr writes a type.
func (e *emitter) typeExpr(t types.Type) string {
	switch t := t.(type) {
	case *types.Alias:
		if isLibraryAlias(t) {
			return e.qualified(t.Obj())
		}
		return e.typeExpr(t.Rhs())
	case *types.Named:
		if t.TypeArgs().Len() > 0 {
			return e.typeName(t.Obj()) + "[" + strings.Join(e.typeExprs(components(t)), ", ") + "]"
		}
		return e.typeName(t.Obj())
	case *types.Basic:
		if t.Kind() == types.UnsafePointer {
			return e.imported("unsafe", "unsafe", "Pointer")
		}
	case *types.Pointer:
		return "*" + e.typeExpr(t.Elem())
	case *types.Slice:
		return "[]" + e.typeExpr(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), e.typeExpr(t.Elem()))
	case *types.Map:
		return "map[" + e.typeExpr(t.Key()) + "]" + e.typeExpr(t.Elem())
	case *types.Chan:
		return chanKeywords[t.Dir()] + " (" + e.typeExpr(t.Elem()) + ")"
	case *types.Signature:
		return "func" + e.signatureExpr(t)
	case *types.Struct:
		return e.structExpr(t)
	case *types.Interface:
		elements := e.typeExprs(slices.Collect(t.EmbeddedTypes()))
		for method := range t.ExplicitMethods() {
			elements = append(elements, methodName(method)+e.signatureExpr(method.Signature()))
		}
		return "interface{" + strings.Join(elements, "; ") + "}"
	case *types.Union:
		var terms []string
		for term := range t.Terms() {
			text := e.typeExpr(term.Type())
			if term.Tilde() {
				text = "~" + text
			}
			terms = append(terms, text)
		}
		return strings.Join(terms, " | ")
	}
	return t.String() // a basic type or a type parameter
}

func (e *emitter) typeExprs(list []types.Type) (exprs []string) {
	for _, t := range list {
		exprs = append(exprs, e.typeExpr(t))
	}
	return exprs
}

func (e *emitter) typeName(object *types.TypeName) string {
	switch {
	case inLibrary(object):
		return e.qualified(object)
	case object.Pkg() == nil || isLocal(object):
		return object.Name()
	}
	return e.mangled(typePrefix, object)
}

func (e *emitter) signatureExpr(t *types.Signature) string {
	exprs := e.typeExprs(components(t))
	n := t.Params().Len()
	if t.Variadic() {
		exprs[n-1] = "..." + strings.TrimPrefix(exprs[n-1], "[]")
	}
	return "(" + strings.Join(exprs[:n], ", ") + ") (" + strings.Join(exprs[n:], ", ") + ")"
}

func (e *emitter) structExpr(t *types.Struct) string {
	if alias, ok := e.aliasOf(t); ok {
		return e.inUnit(alias.unit, alias.name)
	}
	fields := ""
	for i, expr := range e.typeExprs(components(t)) {
		if !t.Field(i).Embedded() {
			expr = t.Field(i).Name() + " " + expr
		}
		if t.Tag(i) != "" {
			expr += " " + strconv.Quote(t.Tag(i))
		}
		fields += expr + "; "
	}
	return "struct{" + fields + "}"
}

// layoutExpr writes a struct of the unit's own, with the names and the layout of another.
func (e *emitter) layoutExpr(t *types.Struct) string {
	fields := ""
	for field := range t.Fields() {
		fields += field.Name() + " " + e.typeExpr(field.Type()) + "; "
	}
	return "struct{" + fields + "}"
}
