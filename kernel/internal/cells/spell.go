package cells

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/crab/crab/kernel/internal/wire"
)

// The prefixes of generated names. Each begins with a capital, and so exports the name.
const (
	funcPrefix   = "F" + wire.Mark
	methodPrefix = "M" + wire.Mark
	typePrefix   = "T" + wire.Mark
	constPrefix  = "C" + wire.Mark
	varPrefix    = "V" + wire.Mark
)

// anonymous is a struct literal with lower-case fields. Go tells such types
// apart by their package, so the first cell to write one exports an alias, and
// later cells use that.
type anonymous struct {
	*types.Struct
	unit  int
	alias string
}

// unitPath is the import path of a compiled cell.
func unitPath(unit int) string { return wire.UnitPrefix + strconv.Itoa(unit) }

// use imports a package, and returns the name by which the unit knows it.
func (w *writer) use(path, name string) string {
	if w.importNames[path] == "" {
		w.importNames[path] = wire.Mark + strconv.Itoa(len(w.importNames)) + wire.Mark + name
	}
	return w.importNames[path]
}

func (w *writer) inUnit(unit int, name string) string {
	if unit == w.unit {
		return name
	}
	w.importNames[unitPath(unit)] = wire.Mark + "unit" + strconv.Itoa(unit)
	return w.importNames[unitPath(unit)] + "." + name
}

// exported is the name under which any unit can reach a declaration of the notebook.
func (w *writer) exported(prefix string, object types.Object) string {
	if object.Pkg() == w.pkg {
		return prefix + object.Name()
	}
	return w.inUnit(w.units[object.Pkg()], prefix+object.Name())
}

func methodName(method *types.Func) string {
	if ours(method.Pkg()) && !method.Exported() && method.Name() != "_" {
		return methodPrefix + method.Name()
	}
	return method.Name()
}

func (w *writer) anonymousOf(t *types.Struct) (anonymous, bool) {
	i := slices.IndexFunc(w.structs, func(a anonymous) bool { return types.Identical(a.Struct, t) })
	if i < 0 {
		return anonymous{}, false
	}
	return w.structs[i], true
}

// canSpell reports whether the unit can write the type.
func (w *writer) canSpell(t types.Type) bool {
	private := func(o types.Object) bool { return o.Pkg() != nil && !ours(o.Pkg()) && !o.Exported() }
	switch t := t.(type) {
	case *types.Alias:
		return w.keepsAlias(t) || w.canSpell(t.Rhs())
	case *types.Named:
		if private(t.Obj()) {
			return false
		}
	case *types.Struct:
		if _, ok := w.anonymousOf(t); ok {
			return true
		}
		if slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return !f.Exported() }) {
			return false
		}
	case *types.Interface:
		if slices.ContainsFunc(slices.Collect(t.Methods()), func(m *types.Func) bool { return private(m) }) {
			return false
		}
	}
	return !slices.ContainsFunc(parts(t), func(part types.Type) bool { return !w.canSpell(part) })
}

func (*writer) keepsAlias(t *types.Alias) bool {
	return t.Obj().Pkg() != nil && !ours(t.Obj().Pkg()) && t.Obj().Exported() && t.TypeArgs().Len() == 0
}

// spell writes a type.
func (w *writer) spell(t types.Type) string {
	switch t := t.(type) {
	case *types.Alias:
		if w.keepsAlias(t) {
			return w.typeName(t.Obj())
		}
		return w.spell(t.Rhs())
	case *types.Named:
		if t.TypeArgs().Len() > 0 {
			return w.typeName(t.Obj()) + "[" + w.spellAll(parts(t), ", ") + "]"
		}
		return w.typeName(t.Obj())
	case *types.Basic:
		if t.Kind() == types.UnsafePointer {
			return w.use("unsafe", "unsafe") + ".Pointer"
		}
		return t.Name()
	case *types.Pointer:
		return "*" + w.spell(t.Elem())
	case *types.Slice:
		return "[]" + w.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), w.spell(t.Elem()))
	case *types.Map:
		return "map[" + w.spell(t.Key()) + "]" + w.spell(t.Elem())
	case *types.Chan:
		return map[types.ChanDir]string{types.SendRecv: "chan", types.SendOnly: "chan<-", types.RecvOnly: "<-chan"}[t.Dir()] + " (" + w.spell(t.Elem()) + ")"
	case *types.Signature:
		return "func" + w.signature(t)
	case *types.Struct:
		if a, ok := w.anonymousOf(t); ok {
			return w.inUnit(a.unit, a.alias)
		}
		return w.structure(t, true)
	case *types.Interface:
		return w.methodSet(t)
	case *types.Union:
		var terms []string
		for term := range t.Terms() {
			terms = append(terms, map[bool]string{true: token.TILDE.String()}[term.Tilde()]+w.spell(term.Type()))
		}
		return strings.Join(terms, " | ")
	}
	return t.String() // a type parameter
}

func (w *writer) spellAll(list []types.Type, separator string) string {
	spelled := make([]string, len(list))
	for i, t := range list {
		spelled[i] = w.spell(t)
	}
	return strings.Join(spelled, separator)
}

func (w *writer) typeName(object *types.TypeName) string {
	switch pkg := object.Pkg(); {
	case pkg == nil, ours(pkg) && object.Parent() != pkg.Scope():
		return object.Name()
	case ours(pkg):
		return w.exported(typePrefix, object)
	}
	return w.use(object.Pkg().Path(), object.Pkg().Name()) + "." + object.Name()
}

func (w *writer) signature(t *types.Signature) string {
	all, n := parts(t), t.Params().Len()
	params := w.spellAll(all[:n], ", ")
	if t.Variadic() {
		params = strings.TrimPrefix(w.spellAll(all[:n-1], ", ")+", ..."+w.spell(all[n-1].(*types.Slice).Elem()), ", ")
	}
	return "(" + params + ") (" + w.spellAll(all[n:], ", ") + ")"
}

// structure writes a struct's fields. Unless exact, it keeps only their names and layout.
func (w *writer) structure(t *types.Struct, exact bool) string {
	var b strings.Builder
	for i := range t.NumFields() {
		if field := t.Field(i); !exact || !field.Embedded() {
			b.WriteString(field.Name() + " ")
		}
		if b.WriteString(w.spell(t.Field(i).Type())); exact && t.Tag(i) != "" {
			b.WriteString(" " + strconv.Quote(t.Tag(i)))
		}
		b.WriteString("; ")
	}
	return "struct{" + b.String() + "}"
}

func (w *writer) methodSet(t *types.Interface) string {
	elements := w.spellAll(slices.Collect(t.EmbeddedTypes()), "; ")
	for method := range t.ExplicitMethods() {
		elements += "; " + methodName(method) + w.signature(method.Signature())
	}
	return "interface{" + strings.TrimPrefix(elements, "; ") + "}"
}

// alias declares name as another name for a type of the notebook, written as target.
func (w *writer) alias(name, target string, object *types.TypeName) string {
	var params, args []string
	if generic, ok := object.Type().(interface{ TypeParams() *types.TypeParamList }); ok {
		for param := range generic.TypeParams().TypeParams() {
			params, args = append(params, param.String()+" "+w.spell(param.Constraint())+","), append(args, param.String())
		}
	}
	if len(params) > 0 {
		name, target = name+"["+strings.Join(params, " ")+"]", target+"["+strings.Join(args, ", ")+"]"
	}
	return "type " + name + " = " + target + "\n"
}
