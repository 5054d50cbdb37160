package cells

// When a type is emitted again, as it is when it gains a method, its values are as good as before. A slot is untyped
// memory, so a variable migrates to the new version by a change of its static type alone. That is done only if the
// layout is the same all the way down; other variables keep the earlier version. Finding the types that qualify is a
// fixed point, with at most one round for each type that is emitted again.

import (
	"cmp"
	"go/token"
	"go/types"
	"maps"
	"slices"
)

// migrator moves variables over to the new versions of their types.
type migrator struct {
	*checked
	// successors holds the new version of each old type, if the two share a layout.
	successors map[*types.TypeName]*types.Named
}

// migrateVariables lets the cell see the variables whose types it declares again.
func (c *checked) migrateVariables() {
	m := c.newMigrator()
	for name, v := range c.vars {
		if !c.hidden[name] && c.earlier[name] == nil {
			c.addEarlier(m.migrate(v))
		}
	}
}

func (c *checked) newMigrator() migrator {
	m := migrator{c, map[*types.TypeName]*types.Named{}}
	for _, d := range c.decls {
		for _, object := range d.objects {
			old, isType := object.(*types.TypeName)
			if !isType || old.IsAlias() || !c.isSuperseded(old) {
				continue
			}
			next, isNamed := c.scope.Lookup(old.Name()).Type().(*types.Named)
			if isNamed && next.Underlying().String() == old.Type().Underlying().String() {
				m.successors[old] = next
			}
		}
	}
	// Two types may read the same, and yet differ in a type that they name.
	for size := -1; size != len(m.successors); {
		size = len(m.successors)
		maps.DeleteFunc(m.successors, func(old *types.TypeName, _ *types.Named) bool {
			return m.blocks(old.Type().Underlying())
		})
	}
	return m
}

// isSuperseded reports whether the name of a type has come to mean another type.
func (c *checked) isSuperseded(old *types.TypeName) bool {
	current, ok := c.scope.Lookup(old.Name()).(*types.TypeName)
	return ok && current != old
}

// blocks reports that a value of the type would not be a valid value of its new version.
func (m migrator) blocks(t types.Type) bool {
	if !m.mentionsEmitted(t) {
		return false
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		object := named.Obj()
		if inNotebook(object.Pkg()) && m.successors[object] == nil && m.scope.Lookup(object.Name()) != object {
			return true
		}
		// A library's type, such as a solution, may have boxed values of the old type.
		if !inNotebook(object.Pkg()) && canBox(named, map[types.Type]bool{}) {
			return true
		}
	}
	return slices.ContainsFunc(components(t), m.blocks)
}

// canBox reports whether a value may hold others whose types its own does not show.
func canBox(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	return types.IsInterface(t) || t.Underlying() == unsafePointer ||
		slices.ContainsFunc(components(t.Underlying()), func(inner types.Type) bool { return canBox(inner, seen) })
}

// migrate returns a copy of the variable with the new version of its type, or else the variable as it is.
func (m migrator) migrate(v *variable) *variable {
	if v.globalIn != 0 || m.blocks(v.object.Type()) {
		return v
	}
	t := m.substitute(v.object.Type())
	if t == nil {
		return v
	}
	migrated := *v
	migrated.object = types.NewVar(token.NoPos, m.pkg, v.object.Name(), t)
	return &migrated
}

// substitute builds a type again from the successors. It returns nil if it cannot.
func (m migrator) substitute(t types.Type) types.Type {
	if !m.mentionsEmitted(t) {
		return t
	}
	list := components(t)
	for i := range list {
		list[i] = m.substitute(list[i])
	}
	if slices.Contains(list, nil) {
		return nil
	}
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		origin := cmp.Or(m.successors[t.Obj()], t.Origin())
		if len(list) == 0 {
			return origin
		}
		if instance, err := types.Instantiate(nil, origin, list, true); err == nil {
			return instance
		}
	case *types.Pointer:
		return types.NewPointer(list[0])
	case *types.Slice:
		return types.NewSlice(list[0])
	case *types.Array:
		return types.NewArray(list[0], t.Len())
	case *types.Chan:
		return types.NewChan(t.Dir(), list[0])
	case *types.Map:
		return types.NewMap(list[0], list[1])
	case *types.Signature:
		var vars []*types.Var
		for _, component := range list {
			vars = append(vars, types.NewParam(token.NoPos, nil, "", component))
		}
		n := t.Params().Len()
		params, results := types.NewTuple(vars[:n]...), types.NewTuple(vars[n:]...)
		return types.NewSignatureType(nil, nil, nil, params, results, t.Variadic())
	}
	return nil
}
