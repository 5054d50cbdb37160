package cells

// The plan says which declarations a unit has. Compiled code cannot be changed, so when a name gets a new meaning,
// every declaration that uses it is emitted again, and so on to a fixed point. What is not emitted again keeps its
// objects, so a cell that is run again unchanged keeps its types. A round of the fixed point is one pass over the
// session, and there are at most as many rounds as links in the longest chain of uses.

import (
	"context"
	"fmt"
	"maps"
	"slices"
)

// plan is the session as it will be after a segment.
type plan struct {
	*Session
	*parsed
	ctx  context.Context
	unit int
	// These will replace the session's. Each of nextDecls is a copy.
	nextDecls      declarations
	nextImports    map[string]string
	nextDotImports []string
	// bodyImports is nextImports with those that the statements use with no import line.
	bodyImports map[string]string
	// edited marks the cell's declarations that are new or differ from before.
	edited map[*declaration]bool
	// frozen marks earlier ones that no longer compile, and so stay as they were.
	frozen map[*declaration]bool
	// invalidated has the other names whose meaning changes.
	invalidated nameSet
	// hidden has the names that the cell gives to something other than a variable.
	hidden nameSet
	notes  []string
}

// newPlan returns a plan even if an import fails, for completion.
func (s *Session) newPlan(ctx context.Context, p *parsed) (*plan, error) {
	s.lastUnit++
	pl := &plan{
		Session: s, parsed: p, ctx: ctx, unit: s.lastUnit,
		nextImports: maps.Clone(s.imports), nextDotImports: slices.Clone(s.dotImports),
		edited: map[*declaration]bool{}, frozen: map[*declaration]bool{},
		invalidated: nameSet{}, hidden: nameSet{},
	}
	err := pl.addImports()
	pl.bodyImports = maps.Clone(pl.nextImports)
	pl.mergeDeclarations()
	return pl, err
}

// mergeDeclarations lays the cell's declarations over the earlier ones.
func (pl *plan) mergeDeclarations() {
	replaced := nameSet{}
	replacedIn := map[string]int{} // the unit in which each replaced name had been typed
	// Jupyter does not say which cell is being run. So similarity counts, for each earlier unit, the signs that this
	// is its cell after an edit: one for a name in common, and one more if the declaration is the same.
	similarity := map[int]int{}
	for _, d := range pl.cellDecls {
		d.imports = maps.Clone(pl.nextImports)
		d.typedIn = pl.unit
		pl.edited[d] = true
		for name := range d.names {
			if old := pl.decls.find(name); old != nil {
				if old.text == d.text && pl.sameImports(old) && !replaced[name] && !isGenerated(name) {
					d.uses, d.objects = old.uses, old.objects
					d.imports = maps.Clone(old.imports)
					pl.edited[d] = false
				}
				replacedIn[name] = old.typedIn
				similarity[old.typedIn]++
				if !pl.edited[d] {
					similarity[old.typedIn]++
				}
			}
			replaced[name] = true
		}
	}
	maps.Copy(pl.hidden, replaced)
	for _, old := range pl.decls {
		// A method that was typed with its type, and is not any more, was deleted.
		if replacedIn[old.receiver] == old.typedIn && similarity[old.typedIn] > 1 && !replaced[old.title()] {
			pl.invalidated[old.receiver] = true
		} else if rest := old.without(replaced); rest != nil {
			pl.nextDecls = append(pl.nextDecls, rest)
		}
	}
	pl.nextDecls = append(pl.nextDecls, pl.cellDecls...)
}

// isDeclared reports whether a type, a constant or a function will have this name.
func (pl *plan) isDeclared(name string) bool { return pl.nextDecls.find(name) != nil }

// toEmit lists the edited declarations and all that depends on them. A type and
// its methods go together, because Go needs them in one package.
func (pl *plan) toEmit() declarations {
	changed := maps.Clone(pl.invalidated)
	chosen := map[*declaration]bool{}
	for grew := true; grew; {
		grew = false
		for _, d := range pl.nextDecls {
			if chosen[d] || !pl.isAffected(d, changed) {
				continue
			}
			chosen[d], grew = true, true
			for name := range d.names {
				changed[name] = true
			}
			if d.receiver != "" {
				changed[d.receiver] = true
			}
		}
		for name, v := range pl.vars {
			if !changed[name] && changed.hasAny(notebookTypeNames(v.object.Type())) && !pl.isDeclared(name) {
				changed[name], grew = true, true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(pl.nextDecls), func(d *declaration) bool { return !chosen[d] })
}

func (pl *plan) isAffected(d *declaration, changed nameSet) bool {
	if pl.edited[d] {
		return true
	}
	if pl.frozen[d] || d.receiver != "" && pl.frozen[pl.nextDecls.find(d.receiver)] {
		return false
	}
	return changed.hasAny(d.uses) || d.isType && changed.hasAny(sortedKeys(d.names))
}

// checkUntilStable checks the cell, and again whenever the result changes the plan.
func (pl *plan) checkUntilStable() (*checked, error) {
	for {
		c, err := pl.check()
		if err != nil {
			return nil, err
		}
		// Types are frozen first, as their methods may fail only because they do.
		replanned := c.importMissing() || c.freezeBroken(true) || c.freezeBroken(false) || c.invalidateMoved()
		if !replanned {
			return c, pl.ctx.Err()
		}
	}
}

// freezeBroken sets aside earlier declarations that no longer compile, so that they do not stand in the way of the
// change. It reports whether there were any.
func (c *checked) freezeBroken(typesOnly bool) (found bool) {
	for _, err := range c.typeErrors {
		d := err.decl
		if d == nil || d.typedIn == c.unit || c.frozen[d] || typesOnly && !d.isType {
			continue
		}
		c.frozen[d], found = true, true
		outcome := "keeps its earlier meaning"
		if d.receiver != "" { // a method cannot stay behind when its type is emitted again
			outcome = "was removed"
			c.invalidated[d.receiver] = true
			c.nextDecls = slices.DeleteFunc(c.nextDecls, func(other *declaration) bool { return other == d })
		}
		c.notes = append(c.notes, fmt.Sprintf("%s no longer compiles, and %s: %s", d.title(), outcome, err.message()))
	}
	return found
}

// invalidateMoved notes the variables that have moved to a new slot, and reports
// whether any function has to follow them.
func (c *checked) invalidateMoved() bool {
	for name, v := range c.declared {
		if old := c.vars[name]; (old == nil || old.slot != v.slot) && !c.isDeclared(name) {
			c.invalidated[name] = true
		}
	}
	return len(c.toEmit()) > len(c.emitted)
}
