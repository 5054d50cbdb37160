package cells

import (
	"context"
	"fmt"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/crab/crab/kernel/internal/wire"
)

var ownQualifier = regexp.MustCompile(`\b` + packageName + `\.`)

func clean(message string) string { return ownQualifier.ReplaceAllString(wire.Clean(message), "") }

// plan decides which declarations a cell writes out.
type plan struct {
	*Session
	*parsed
	ctx  context.Context
	unit int
	// imports and dotted are the session's, with the cell's own.
	imports map[string]string
	dotted  []string
	// bodyImports also has those that the statements use with no import line.
	bodyImports map[string]string
	// all is every declaration that will be in force, each a copy.
	all []*declaration
	// typed marks those that are in the cell, and fresh those of them that differ from before.
	typed, fresh map[*declaration]bool
	// frozen marks earlier ones that no longer compile, and so stay as they were.
	frozen map[*declaration]bool
	// seeds are the other names whose meaning changes.
	seeds map[string]bool
	// hidden are the variables whose names the cell gives to something else.
	hidden map[string]bool
	notes  []string
}

func (s *Session) newPlan(ctx context.Context, p *parsed) (*plan, error) {
	s.lastUnit++
	pl := &plan{
		Session: s, parsed: p, ctx: ctx, unit: s.lastUnit, imports: maps.Clone(s.imports), dotted: slices.Clone(s.dotted),
		typed: map[*declaration]bool{}, fresh: map[*declaration]bool{}, frozen: map[*declaration]bool{},
		seeds: map[string]bool{}, hidden: map[string]bool{},
	}
	err := pl.addImports()
	pl.bodyImports = maps.Clone(pl.imports)
	pl.merge()
	return pl, err
}

func (pl *plan) addImports() error {
	for _, spec := range pl.parsed.imports {
		pkg, err := pl.packages.Import(pl.ctx, spec.path)
		switch {
		case pl.ctx.Err() != nil:
			return context.Cause(pl.ctx)
		case err != nil:
			return &Error{Lines: []string{fmt.Sprintf("%v: cannot import %q: %v", spec.where, spec.path, err)}}
		case spec.name == "":
			spec.name = pkg.Name()
		}
		if spec.name == "." && !slices.Contains(pl.dotted, spec.path) {
			pl.dotted = append(pl.dotted, spec.path)
		} else if spec.name != "." && spec.name != "_" {
			pl.imports[spec.name], pl.hidden[spec.name] = spec.path, true
		}
	}
	return nil
}

// merge lays the cell's declarations over the earlier ones.
func (pl *plan) merge() {
	replaced, replacedTypes := map[string]bool{}, map[string]int{}
	// echoes counts the signs that this cell is an earlier one, run again after an edit.
	echoes := map[int]int{}
	for _, d := range pl.parsed.decls {
		d.imports, d.batch = maps.Clone(pl.imports), pl.unit
		pl.typed[d], pl.fresh[d] = true, true
		for name := range d.names {
			old := pl.declared(name)
			if old != nil && old.text == d.text && pl.sameImports(old) && !replaced[name] && name == clean(name) {
				d.uses, d.objects, d.imports, pl.fresh[d] = old.uses, old.objects, maps.Clone(old.imports), false
			}
			if old != nil {
				if echoes[old.batch]++; !pl.fresh[d] {
					echoes[old.batch]++
				}
				replacedTypes[name] = old.batch
			}
			replaced[name], pl.hidden[name] = true, true
		}
	}
	for _, old := range pl.Session.decls {
		// A method that was typed with its type, and is not any more, was deleted.
		if batch, ok := replacedTypes[old.receiver]; ok && batch == old.batch && echoes[batch] > 1 && !replaced[old.title()] {
			pl.seeds[old.receiver] = true
		} else if rest := old.without(func(name string) bool { return replaced[name] || name != clean(name) }); rest != nil {
			rest.imports = maps.Clone(rest.imports)
			pl.all = append(pl.all, rest)
		}
	}
	pl.all = append(pl.all, pl.parsed.decls...)
}

func (pl *plan) sameImports(old *declaration) bool {
	for _, l := range scan(old.text).lexemes {
		if path, ok := pl.imports[l.text]; ok && old.imports[l.text] != "" && old.imports[l.text] != path {
			return false
		}
	}
	return true
}

func (pl *plan) find(name string) *declaration {
	if i := slices.IndexFunc(pl.all, func(d *declaration) bool { return d.defines(name) }); i >= 0 {
		return pl.all[i]
	}
	return nil
}

// toWrite lists the fresh declarations and all that depends on them. A type and
// its methods go together, because Go needs them in one package.
func (pl *plan) toWrite() (list []*declaration) {
	changed, chosen := maps.Clone(pl.seeds), map[*declaration]bool{}
	touches := func(names map[string]bool) bool {
		for name := range names {
			if changed[name] {
				return true
			}
		}
		return false
	}
	for before := -1; before != len(changed)+len(chosen); {
		before = len(changed) + len(chosen)
		for _, d := range pl.all {
			if chosen[d] || pl.frozen[d] || d.receiver != "" && !pl.fresh[d] && pl.frozen[pl.find(d.receiver)] {
				continue
			}
			needed := pl.fresh[d] || touches(d.uses)
			for name := range d.names {
				needed = needed || d.isType && changed[name]
			}
			if !needed {
				continue
			}
			for name := range d.names {
				changed[name] = true
			}
			if chosen[d] = true; d.receiver != "" {
				changed[d.receiver] = true
			}
		}
		for name, v := range pl.vars {
			if !changed[name] && pl.find(name) == nil && touches(typeNames(v.object.Type())) {
				changed[name] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(pl.all), func(d *declaration) bool { return !chosen[d] })
}

// settle checks the cell again and again, until nothing more has to change.
func (pl *plan) settle() (*checked, error) {
	for {
		c, err := pl.check()
		if err != nil {
			return nil, err
		}
		if !pl.importMissing(c) && !pl.giveUp(c) && !pl.seedVariables(c) {
			return c, pl.ctx.Err()
		}
	}
}

// importMissing imports the packages that are used with no import line.
func (pl *plan) importMissing(c *checked) (added bool) {
	for _, p := range c.problems {
		name, undefined := strings.CutPrefix(p.Msg, "undefined: ")
		imports, f := c.bodyImports, c.body
		if p.in != nil {
			imports, f = p.in.imports, c.files[p.in]
		}
		members := selections(f.File)[name]
		if !undefined || len(members) == 0 || imports[name] != "" {
			continue
		}
		// Of math/rand and crypto/rand, say, take the first that has what is used.
		for _, path := range pl.packages.Named(name) {
			pkg, err := pl.packages.Import(pl.ctx, path)
			if err != nil {
				continue
			}
			complete := !slices.ContainsFunc(members, func(member string) bool { return pkg.Scope().Lookup(member) == nil })
			if complete || imports[name] == "" {
				imports[name], added = path, true
			}
			if complete {
				break
			}
		}
	}
	return added
}

// giveUp sets aside earlier declarations that no longer compile, so that they
// do not stand in the way of the change. Types go first: methods may fail only
// because their type does.
func (pl *plan) giveUp(c *checked) (did bool) {
	for _, typesOnly := range []bool{true, false} {
		for _, p := range c.problems {
			d := p.in
			if d == nil || pl.typed[d] || pl.frozen[d] || typesOnly && !d.isType {
				continue
			}
			fate := "keeps its earlier meaning"
			if pl.frozen[d], did = true, true; d.receiver != "" {
				fate, pl.seeds[d.receiver] = "was removed", true
				pl.all = slices.DeleteFunc(pl.all, func(other *declaration) bool { return other == d })
			}
			pl.notes = append(pl.notes, fmt.Sprintf("%s no longer compiles, and %s: %s", d.title(), fate, clean(p.Error.Error())))
		}
		if did {
			return true
		}
	}
	return false
}

// seedVariables notes the variables that have moved to a new slot, so that the
// functions which use them follow.
func (pl *plan) seedVariables(c *checked) bool {
	before := len(pl.toWrite())
	for name, v := range c.final {
		if old := pl.vars[name]; (old == nil || old.slot != v.slot) && pl.find(name) == nil {
			pl.seeds[name] = true
		}
	}
	return len(pl.toWrite()) > before
}

// lostVariable finds a variable with no value that the statements would read,
// themselves or through the declarations that they use.
func (pl *plan) lostVariable(c *checked) error {
	complain := func(name, through string) error {
		v := pl.vars[name]
		return &Error{Lines: []string{fmt.Sprintf("%s%s %s; run In[%d] again", name, through, v.lost, v.cell)}}
	}
	seen := map[*declaration]bool{}
	var visit func(name, root string) error
	visit = func(name, root string) error {
		if v := pl.vars[name]; v != nil && v.lost != "" && c.final[name] == nil && pl.find(name) == nil {
			return complain(name, ", which "+root+" uses,")
		}
		for _, d := range pl.all {
			if seen[d] || !d.defines(name) && d.receiver != name {
				continue
			}
			seen[d] = true
			for _, used := range slices.Sorted(maps.Keys(d.uses)) {
				if err := visit(used, root); err != nil {
					return err
				}
			}
		}
		return nil
	}
	for _, object := range c.used(c.body) {
		if v := c.vars[object]; v != nil && v.lost != "" {
			return complain(object.Name(), "")
		}
		names := typeNames(object.Type())
		if _, isVar := object.(*types.Var); !isVar {
			names[object.Name()] = true
		}
		for _, name := range slices.Sorted(maps.Keys(names)) {
			if err := visit(name, name); err != nil {
				return err
			}
		}
	}
	return nil
}
