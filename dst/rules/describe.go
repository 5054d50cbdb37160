package rules

import (
	"strings"

	"github.com/crab/crab/internal/base/words"
)

// LineName is the letter of a graph's line in sentences and drawings.
func LineName(index int) string { return string(rune('A' + index)) }

// String is the rule as one plain sentence.
func (r Rule) String() string {
	var places []string
	for _, cells := range r.Input.regions(r.Actions) {
		places = append(places, r.Input.place(cells))
	}
	text := "If " + r.Input.Describe(r.Role) + ", play " + strings.Join(places, " or ")
	joint := ", unless"
	for _, guard := range r.Unless {
		text += joint + " somewhere " + guard.Describe(r.Role)
		joint = ", or"
	}
	return text + "."
}

// Describe puts the graph in words, for a player with this role.
func (g Graph) Describe(you Role) string {
	clauses := g.describeLines(you)
	for _, cells := range g.regions(union(g.Lines)) {
		if lines := g.linesThrough(cells); len(lines) > 1 {
			clauses = append(clauses, inWords(lines)+" meet at "+g.contents(cells, you))
		}
	}
	for i, line := range g.Lines {
		if len(g.Lines) > 1 && len(g.linesThrough(line)) == 1 {
			clauses = append(clauses, LineName(i)+" meets no other")
		}
	}
	if last := len(clauses) - 1; last > 0 {
		clauses[last] = "and " + clauses[last]
	}
	if strings.Contains(strings.Join(clauses, ""), ",") {
		return strings.Join(clauses, "; ")
	}
	return strings.Join(clauses, ", ")
}

// describeLines says what each line holds, with one clause for those that hold the same.
func (g Graph) describeLines(you Role) (clauses []string) {
	for i, line := range g.Lines {
		alike := g.linesWhere(func(other uint64) bool { return g.count(other) == g.count(line) })
		if alike[0] != LineName(i) {
			continue
		}
		noun, isEmpty, holds := "line ", " is empty", " holds just "
		if len(alike) > 1 {
			noun, isEmpty, holds = "lines ", " are empty", " each hold just "
		}
		predicate := isEmpty
		if signs := line &^ g.Empty(); signs != 0 {
			predicate = holds + g.contents(signs, you)
		}
		clauses = append(clauses, noun+inWords(alike)+predicate)
	}
	return clauses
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

// place tells where the cells of one region are.
func (g Graph) place(cells uint64) string {
	lines := g.linesThrough(cells)
	switch {
	case len(lines) > 1:
		return "where " + inWords(lines) + " meet"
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
