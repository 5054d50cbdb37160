package rules_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/games/connect4"
	"github.com/crab/crab/games/mnk"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/oracle"
)

// cells reads a set with one letter for each cell.
func cells(letters string) (set uint64) {
	for _, letter := range letters {
		set |= 1 << (letter - 'a')
	}
	return set
}

// graph reads lines such as "abc cde", and the cells of the two signs.
func graph(lines, attacker, defender string) rules.Graph {
	g := rules.Graph{Signs: [2]uint64{cells(attacker), cells(defender)}, Cells: cells(attacker + defender)}
	for line := range strings.FieldsSeq(lines) {
		g.Lines = append(g.Lines, cells(line))
		g.Cells |= cells(line)
	}
	return g
}

func board(cols, rows, k int) *mnk.Game {
	return oracle.Must(mnk.New(mnk.Options{Cols: cols, Rows: rows, K: k}))
}

func sameGraphs(t *testing.T, got []rules.Graph, want ...rules.Graph) {
	t.Helper()
	for _, g := range want {
		if !slices.ContainsFunc(got, func(h rules.Graph) bool { return rules.Isomorphic(g, h) }) {
			t.Errorf("missing: %s", g.Describe(rules.Attack))
		}
	}
	if len(got) != len(want) {
		t.Errorf("got %d graphs, want %d", len(got), len(want))
	}
}

func TestIsomorphism(t *testing.T) {
	for _, c := range []struct {
		g, h rules.Graph
		want bool
	}{
		{graph("abc cde", "ae", ""), graph("xqz mnx", "qm", ""), true},
		{graph("abc cde", "ae", ""), graph("abc cde", "c", ""), false},
		{graph("abc cde", "a", "e"), graph("abc cde", "ae", ""), false},
		{graph("abc cde efa", "", ""), graph("abc ade afg", "", ""), false},
		// Each two lines share as much in one as in the other.
		{graph("abc cde efa", "", "g"), graph("abc ade afh", "", ""), false},
		{graph("abc", "a", ""), graph("abc", "ad", ""), false},
	} {
		if got := rules.Isomorphic(c.g, c.h); got != c.want || rules.Isomorphic(c.h, c.g) != got {
			t.Errorf("%v and %v: got %v", c.g, c.h, got)
		}
	}
}

func TestSumTakesTheOverlapsThatTheBoardAllows(t *testing.T) {
	square := oracle.Must(rules.BoardOf(board(3, 3, 3)))
	wide := oracle.Must(rules.BoardOf(board(4, 3, 3)))
	line := graph("abc", "", "")
	small := []rules.Graph{line, graph("abc def", "", ""), graph("abc cde", "", "")}
	sameGraphs(t, rules.Sum(line, line, square), small...)
	sameGraphs(t, rules.Sum(line, line, wide), append(small, graph("abc bcd", "", ""))...)
	sameGraphs(t, rules.Sum(graph("abc", "abc", ""), line, square), graph("abc def", "abc", ""))
}

func TestDifference(t *testing.T) {
	sign := graph("", "z", "")
	sameGraphs(t, rules.Difference(graph("abc", "abc", ""), sign), graph("abc", "ab", ""))
	sameGraphs(t, rules.Difference(graph("abc cde", "bcd", ""), sign),
		graph("abc cde", "bd", ""), graph("abc cde", "bc", ""))
	sameGraphs(t, rules.Difference(graph("abc cde", "bce", "d"), graph("xyz", "xy", "")), graph("abc cde", "e", "d"))
	sameGraphs(t, rules.Difference(graph("abc", "", "a"), sign))
}

// The graphs are those that sections 4.10 to 4.14 of Iklassov's thesis describe.
func TestTicTacToeYieldsTheFiveRules(t *testing.T) {
	two, crossing := graph("abc", "ab", ""), graph("abc cde", "ae", "")
	want := []struct {
		role          rules.Role
		input, output rules.Graph
	}{
		{rules.Attack, two, graph("abc", "abc", "")},
		{rules.Defend, two, graph("abc", "ab", "c")},
		{rules.Attack, crossing, graph("abc cde", "ace", "")},
		{rules.Defend, crossing, graph("abc cde", "ae", "c")},
		{rules.Attack, graph("abc cde efa", "a", ""), graph("abc cde efa", "ac", "")},
	}
	list := oracle.Must(rules.Derive(t.Context(), tictactoe.New(), 0))
	if len(list.Rules) != len(want) || list.Stopped != "" {
		t.Fatalf("got %d rules, stopped by %q", len(list.Rules), list.Stopped)
	}
	for i, r := range list.Rules {
		sameGraphs := rules.Isomorphic(r.Input, want[i].input) && rules.Isomorphic(r.Output(), want[i].output)
		if r.Role != want[i].role || !sameGraphs {
			t.Errorf("rule %d is: %v", i+1, r)
		}
	}
}

func TestDerivationFollowsTheBoard(t *testing.T) {
	var forks []rules.Graph
	for _, r := range oracle.Must(rules.Derive(t.Context(), board(4, 3, 3), 0)).Rules {
		if r.Name == "fork" {
			forks = append(forks, r.Input)
		}
	}
	sameGraphs(t, forks, graph("abc cde", "ae", ""), graph("abc bcd", "b", ""))

	if list := oracle.Must(rules.Derive(t.Context(), board(3, 1, 3), 0)); len(list.Rules) != 2 {
		t.Errorf("a single line has no fork, but got %d rules", len(list.Rules))
	}
	list := oracle.Must(rules.Derive(t.Context(), board(8, 8, 5), 3))
	if len(list.Rules) != 3 || !strings.Contains(list.Stopped, "budget of 3") {
		t.Errorf("got %d rules, stopped by %q", len(list.Rules), list.Stopped)
	}
}

func TestGamesWithoutLinesAreRefused(t *testing.T) {
	_, gravity := rules.Derive(t.Context(), oracle.Must(connect4.New(connect4.Options{})), 0)
	_, misere := rules.Derive(t.Context(), oracle.Must(mnk.New(mnk.Options{Misere: true})), 0)
	_, tooLong := rules.Derive(t.Context(), board(3, 3, 4), 0)
	for _, err := range []error{gravity, misere, tooLong} {
		if !errors.Is(err, rules.ErrNoLines) {
			t.Errorf("got %v", err)
		}
	}
}
