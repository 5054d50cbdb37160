package cells

import (
	"go/token"
	"go/types"
	"slices"
)

// parts lists the types that a type is written with. It does not look behind a name.
func parts(t types.Type) (list []types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return slices.Collect(t.TypeArgs().Types())
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	case *types.Struct:
		for field := range t.Fields() {
			list = append(list, field.Type())
		}
	case *types.Signature:
		for _, v := range slices.Concat(slices.Collect(t.Params().Variables()), slices.Collect(t.Results().Variables())) {
			list = append(list, v.Type())
		}
	case *types.Interface:
		for method := range t.Methods() {
			list = append(list, method.Type())
		}
	}
	return list
}

// ownTypes lists the notebook's named types that a type is written with.
func ownTypes(t types.Type) (list []*types.TypeName) {
	if named, ok := types.Unalias(t).(*types.Named); ok && ours(named.Obj().Pkg()) {
		list = append(list, named.Obj())
	}
	for _, part := range parts(t) {
		list = append(list, ownTypes(part)...)
	}
	return list
}

func typeNames(t types.Type) map[string]bool {
	names := map[string]bool{}
	for _, object := range ownTypes(t) {
		names[object.Name()] = true
	}
	return names
}

func (c *checked) mentionsRewritten(t types.Type) bool {
	return slices.ContainsFunc(ownTypes(t), func(object *types.TypeName) bool {
		_, rewritten := c.files[c.find(object.Name())]
		return rewritten
	})
}

// A recaster moves variables over to the new versions of their types. When a
// type gains a method, its values are as good as before.
type recaster struct {
	*checked
	// successors holds each old type whose layout the new one shares.
	successors map[*types.TypeName]*types.Named
}

func (c *checked) newRecaster() recaster {
	r := recaster{c, map[*types.TypeName]*types.Named{}}
	for _, d := range c.Session.decls {
		for _, object := range d.objects {
			old, _ := object.(*types.TypeName)
			if next, ok := c.pkg.Scope().Lookup(object.Name()).(*types.TypeName); ok && old != nil && next != old && !old.IsAlias() {
				if named, ok := next.Type().(*types.Named); ok && types.TypeString(old.Type().Underlying(), nil) == types.TypeString(named.Underlying(), nil) {
					r.successors[old] = named
				}
			}
		}
	}
	for before := -1; before != len(r.successors); {
		before = len(r.successors)
		for old := range r.successors {
			if !r.allows(old.Type().Underlying()) {
				delete(r.successors, old)
			}
		}
	}
	return r
}

// allows reports whether a value of the type is a right value of its successor.
func (r recaster) allows(t types.Type) bool {
	if !r.mentionsRewritten(t) {
		return true
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		if ours(named.Obj().Pkg()) && r.successors[named.Obj()] == nil && r.pkg.Scope().Lookup(named.Obj().Name()) != named.Obj() {
			return false
		}
		// A library's type, such as a solution, may have boxed values of the old type.
		if !ours(named.Obj().Pkg()) && canBox(named, map[types.Type]bool{}) {
			return false
		}
	}
	return !slices.ContainsFunc(parts(t), func(part types.Type) bool { return !r.allows(part) })
}

func canBox(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	return types.IsInterface(t) || t.Underlying() == types.Typ[types.UnsafePointer] ||
		slices.ContainsFunc(parts(t.Underlying()), func(part types.Type) bool { return canBox(part, seen) })
}

func (r recaster) variable(v *variable) *variable {
	if v.resident != 0 || !r.allows(v.object.Type()) {
		return v
	}
	t, ok := r.substitute(v.object.Type())
	if !ok {
		return v
	}
	recast := *v
	recast.object = types.NewVar(token.NoPos, r.pkg, v.object.Name(), t)
	return &recast
}

func (r recaster) substitute(t types.Type) (_ types.Type, ok bool) {
	if !r.mentionsRewritten(t) {
		return t, true
	}
	list := parts(t)
	for i := range list {
		if list[i], ok = r.substitute(list[i]); !ok {
			return nil, false
		}
	}
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		origin := t.Origin()
		if next := r.successors[t.Obj()]; next != nil {
			origin = next
		}
		if len(list) == 0 {
			return origin, true
		}
		instance, err := types.Instantiate(nil, origin, list, true)
		return instance, err == nil
	case *types.Pointer:
		return types.NewPointer(list[0]), true
	case *types.Slice:
		return types.NewSlice(list[0]), true
	case *types.Array:
		return types.NewArray(list[0], t.Len()), true
	case *types.Chan:
		return types.NewChan(t.Dir(), list[0]), true
	case *types.Map:
		return types.NewMap(list[0], list[1]), true
	case *types.Signature:
		vars := make([]*types.Var, len(list))
		for i := range list {
			vars[i] = types.NewParam(token.NoPos, nil, "", list[i])
		}
		n := t.Params().Len()
		return types.NewSignatureType(nil, nil, nil, types.NewTuple(vars[:n]...), types.NewTuple(vars[n:]...), t.Variadic()), true
	}
	return nil, false
}
