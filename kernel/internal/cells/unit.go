package cells

import (
	"cmp"
	"context"
	"fmt"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Unit is a piece of a cell, ready for the compiler.
type Unit struct {
	// Parts, if not nil, are pieces to run one by one in the place of this one.
	Parts []Piece

	// Path and Source are those of the package, whose func Run runs the
	// statements. Source is empty if there is nothing to compile.
	Path, Source string
	Imports      []string
	// Notes tell of earlier declarations and variables that the cell affects.
	Notes []string

	writer   *writer
	resident bool
}

// Translate checks a piece of Go and writes it as a package. Nothing changes in
// the session until Commit.
func (s *Session) Translate(ctx context.Context, piece Piece) (*Unit, error) {
	unlock, err := s.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	p, err := parsePiece(s.fset, piece)
	if err != nil {
		return nil, err
	}
	pl, err := s.newPlan(ctx, p)
	if err != nil {
		return nil, err
	}
	c, err := pl.settle()
	if err != nil {
		return nil, err
	}
	if len(c.problems) > 0 {
		return nil, c.failure()
	}
	c.record()
	if err := pl.lostVariable(c); err != nil {
		return nil, err
	}
	w := c.newWriter()
	u := &Unit{Path: unitPath(pl.unit), Notes: append(pl.notes, c.staleNotes()...), writer: w}
	for _, statement := range c.statements {
		if !slices.ContainsFunc(statement.variables, func(v *variable) bool { return !w.canSpell(v.object.Type()) }) {
			continue
		}
		if u.resident = len(c.statements) == 1 && len(p.decls) == 0; !u.resident {
			u.Parts = c.splitAt(statement)
			return u, nil
		}
	}
	if len(c.written)+len(c.statements) > 0 || p.main || slices.ContainsFunc(p.imports, func(i importSpec) bool { return i.name == "_" }) {
		u.Source = w.write(u.resident)
		u.Imports = slices.Sorted(maps.Keys(w.importNames))
	}
	return u, nil
}

// splitAt makes a piece of one statement, with one before it that also has the
// declarations, and one after.
func (c *checked) splitAt(s statement) []Piece {
	start, end := c.body.offset(s.Pos())-c.body.start, c.body.offset(s.End())-c.body.start
	before := []byte(blank(c.Code, start, len(c.Code)))
	for _, span := range scan(c.Code).declarations(len(c.Code)) {
		copy(before[span.start:], c.Code[span.start:span.end])
	}
	statements := c.parsed.body.text
	return []Piece{
		{Cell: c.Cell, Code: string(before), Continues: true},
		{Cell: c.Cell, Code: blank(statements[:end], 0, start), Continues: true},
		{Cell: c.Cell, Code: blank(statements, 0, end), Continues: c.Continues},
	}
}

var word = regexp.MustCompile(`[\pL\pN_]+`)

func (c *checked) failure() error {
	const most = 10
	slices.SortStableFunc(c.problems, func(a, b problem) int {
		p, q := c.fset.Position(a.Pos), c.fset.Position(b.Pos)
		return cmp.Or(p.Line-q.Line, p.Column-q.Column)
	})
	e, stale := &Error{}, c.staleVariables()
	var hints []string
	for _, p := range c.problems[:min(len(c.problems), most)] {
		e.Lines = append(e.Lines, clean(p.Error.Error()))
		for _, name := range word.FindAllString(p.Msg, -1) {
			if hint := stale[name]; hint != "" && !slices.Contains(hints, hint) {
				hints = append(hints, hint)
			}
		}
	}
	if e.Lines = append(e.Lines, hints...); len(c.problems) > most {
		e.Lines = append(e.Lines, fmt.Sprintf("and %d more", len(c.problems)-most))
	}
	return e
}

// staleVariables describes, by name, each variable whose type has been declared anew.
func (c *checked) staleVariables() map[string]string {
	stale := map[string]string{}
	for name, v := range c.earlier {
		for _, object := range ownTypes(v.object.Type()) {
			if now, ok := c.pkg.Scope().Lookup(object.Name()).(*types.TypeName); ok && now != object && v.lost == "" && c.final[name] == nil {
				stale[name] = fmt.Sprintf("%s still has the earlier version of type %s; run In[%d] again to make it anew", name, object.Name(), v.cell)
			}
		}
	}
	return stale
}

// staleNotes tells of the variables that this very cell leaves behind.
func (c *checked) staleNotes() (notes []string) {
	stale := c.staleVariables()
	for _, name := range slices.Sorted(maps.Keys(stale)) {
		if c.mentionsRewritten(c.earlier[name].object.Type()) {
			notes = append(notes, stale[name])
		}
	}
	return notes
}

// Commit makes the unit's declarations part of the session, with the variables
// of the statements that it completed. It returns the slots that can be freed.
func (s *Session) Commit(u *Unit, completed int) (released []int) {
	if u.resident && completed == 0 {
		return nil // its package did not finish loading, so nothing may import it
	}
	s.working <- struct{}{}
	defer func() { <-s.working }()
	s.names.Lock()
	defer s.names.Unlock()
	w := u.writer
	before := s.vars
	s.decls, s.imports, s.dotted, s.structs, s.vars = w.all, w.plan.imports, w.plan.dotted, w.structs, maps.Clone(w.earlier)
	s.units[w.pkg] = w.unit
	for i, statement := range w.statements {
		for _, v := range statement.variables {
			name := v.object.Name()
			if i < completed {
				s.vars[name] = v
			} else if s.vars[name] == nil {
				v.lost, s.vars[name] = "has no value, because its cell stopped before it", v
			}
		}
	}
	for name, old := range before {
		if now := s.vars[name]; (now == nil || now.slot != old.slot) && !*old.shared && onlyRefers(old.object.Type()) {
			released = append(released, old.slot)
		}
	}
	return released
}

// onlyRefers accepts the types of which nothing can point into a variable
// without taking its address in so many words.
func onlyRefers(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Interface:
		return true
	case *types.Slice, *types.Map:
		return !strings.Contains(types.NewMethodSet(types.NewPointer(t)).String(), "method")
	}
	return false
}
