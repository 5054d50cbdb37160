package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crab/crab/internal/base/words"
)

// Role says which of a graph's two signs is that of the player to move.
type Role uint8

// The roles. Each is also an index into [Graph.Signs].
const (
	Attack Role = iota
	Defend
)

// String is "attack" or "defend".
func (r Role) String() string { return [...]string{"attack", "defend"}[r&1] }

// Rule is an input, an action and an output.
type Rule struct {
	Name  string
	Role  Role
	Input Graph
	// Actions is the cells of Input of which the player takes any one.
	Actions uint64
	// Unless is the guard: the rule is passed over if the board holds one of these.
	Unless []Graph
	// Repair marks a rule that comes from a counterexample.
	Repair bool
}

// Output is the input after the first of its actions.
func (r Rule) Output() Graph { return r.Input.with(r.Actions&-r.Actions, r.Role) }

// LineName is the letter of a graph's line in sentences and drawings.
func LineName(index int) string { return string(rune('A' + index)) }

// String is the rule as one plain sentence.
func (r Rule) String() string {
	var places []string
	for left := r.Actions; left != 0; {
		cell := left & -left
		places, left = append(places, r.Input.place(cell)), left&^r.Input.alongside(cell)
	}
	text := "If " + r.Input.Describe(r.Role) + ", play " + strings.Join(places, " or ")
	for i, guard := range r.Unless {
		text += [...]string{", unless", ", or"}[min(i, 1)] + " somewhere " + guard.Describe(r.Role)
	}
	return text + "."
}

// Describe puts the graph in words, for a player with this role.
func (g Graph) Describe(you Role) string {
	var clauses []string
	var told []tally
	for _, line := range g.Lines {
		holds := g.tally(line)
		if slices.Contains(told, holds) {
			continue
		}
		told = append(told, holds)
		alike := g.linesWhere(func(other uint64) bool { return g.tally(other) == holds })
		form := min(len(alike), 2) - 1
		subject := [...]string{"line ", "lines "}[form] + inWords(alike)
		if line&g.Empty() == line {
			clauses = append(clauses, subject+[...]string{" is empty", " are empty"}[form])
		} else {
			clauses = append(clauses, subject+[...]string{" holds just ", " each hold just "}[form]+g.contents(line&^g.Empty(), you))
		}
	}
	for left := union(g.Lines); left != 0; {
		cells := g.alongside(left & -left)
		if lines := g.linesThrough(cells); len(lines) > 1 {
			clauses = append(clauses, inWords(lines)+" meet at "+g.contents(cells, you))
		}
		left &^= cells
	}
	for i, line := range g.Lines {
		if len(g.Lines) > 1 && len(g.linesThrough(line)) == 1 {
			clauses = append(clauses, LineName(i)+" meets no other")
		}
	}
	if last := len(clauses) - 1; last > 0 {
		clauses[last] = "and " + clauses[last]
	}
	if slices.ContainsFunc(clauses, func(clause string) bool { return strings.Contains(clause, ",") }) {
		return strings.Join(clauses, "; ")
	}
	return strings.Join(clauses, ", ")
}

func (g Graph) linesWhere(holds func(line uint64) bool) (names []string) {
	for i, line := range g.Lines {
		if holds(line) {
			names = append(names, LineName(i))
		}
	}
	return names
}

func (g Graph) linesThrough(cells uint64) []string {
	return g.linesWhere(func(line uint64) bool { return line&cells != 0 })
}

func (g Graph) contents(cells uint64, you Role) string {
	var parts []string
	for _, kind := range []struct {
		cells     uint64
		one, many string
	}{
		{g.Signs[you], "a sign of yours", "signs of yours"},
		{g.Signs[1-you], "an opposing sign", "opposing signs"},
		{g.Empty(), "an empty cell", "empty cells"},
	} {
		if n := size(cells & kind.cells); n == 1 {
			parts = append(parts, kind.one)
		} else if n > 1 {
			parts = append(parts, words.Count(n, kind.one, kind.many))
		}
	}
	return inWords(parts)
}

func (g Graph) place(cell uint64) string {
	switch lines := g.linesThrough(cell); {
	case len(lines) > 1:
		return fmt.Sprintf("where %s meet", inWords(lines))
	case len(g.Lines) > 1:
		return "on " + inWords(lines) + ", off the other lines"
	}
	return "on that line"
}

func inWords(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// matcher is a rule made ready for play.
type matcher struct {
	Rule
	input  *pattern
	guards []*pattern
}

func prepare(r Rule) *matcher {
	m := &matcher{Rule: r, input: compile(r.Input, r.Actions)}
	for _, guard := range r.Unless {
		m.guards = append(m.guards, compile(guard, 0))
	}
	return m
}

// cells is where the rule plays on a board whose first sign is the mover's.
func (m *matcher) cells(board Graph) uint64 {
	if m.Role == Defend {
		board = board.swapped()
	}
	cells := m.input.actions(board)
	if cells != 0 && slices.ContainsFunc(m.guards, func(guard *pattern) bool { return guard.occursIn(board) }) {
		return 0
	}
	return cells
}

func (g Graph) swapped() Graph {
	g.Signs[0], g.Signs[1] = g.Signs[1], g.Signs[0]
	return g
}

// ranking is rules in the order in which they are tried.
type ranking []*matcher

func rank(rules []Rule) (r ranking) {
	for _, rule := range rules {
		r = append(r, prepare(rule))
	}
	return r
}

// first gives the index of the first rule that matches, and its cells. With no
// match it gives len(r) and every empty cell.
func (r ranking) first(board Graph) (int, uint64) {
	for i, m := range r {
		if cells := m.cells(board); cells != 0 {
			return i, cells
		}
	}
	return len(r), board.Empty()
}
