package dst_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/fingers"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/oracle"
)

func solveSpec(t *testing.T, spec string, opts ...dst.Option) *dst.Solution[dst.Board] {
	return oracle.Must(oracle.Must(catalog.Open(t.Context(), spec)).Solve(t.Context(), opts...)).Solution
}

// The figures are from a separate reference program.
func TestFigures(t *testing.T) {
	for spec, want := range map[string]string{
		"tictactoe":              "5478 16167 {1574 2836 1068} T6",
		"mnk:cols=4,rows=3,k=3":  "111973 391062 {44175 64738 3060} P8",
		"connect4:cols=4,rows=4": "161029 304574 {32234 38675 90120} T0",
		"cruzados":               "32 56 {8 8 16} T2",
		"fingers":                "5486 15363 {260 604 4622} T2",
		"fingers:base=3":         "38 41 {19 19 0} G7",
	} {
		s := solveSpec(t, spec)
		if got := fmt.Sprint(s.Totals().Islands, s.Totals().Bridges, s.Totals().Counts, s.Label()); got != want {
			t.Errorf("%s: got %s, want %s", spec, got, want)
		}
	}
}

func TestTicTacToeByLabel(t *testing.T) {
	got := map[string]int{}
	for _, island := range oracle.All(solveSpec(t, "tictactoe").Islands()) {
		got[island.Label.String()]++
	}
	want := map[string]int{"G1": 942, "G3": 508, "G5": 124, "P2": 2358, "P4": 356, "P6": 122, "T0": 236, "T2": 624,
		"T4": 162, "T6": 46}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFingerStarts(t *testing.T) {
	s := oracle.Must(dst.Solve(t.Context(), oracle.Must(fingers.New(fingers.Options{Starts: "all"}))))
	if got, want := s.Totals().Starts, [2]dst.Counts{{P: 393, G: 0, T: 6168}}; got != want ||
		s.Label().String() != "T2" {
		t.Errorf("got %v and %v, want %v and T2", got, s.Label(), want)
	}
}

func TestWinInsideACycleInAnyEdgeOrder(t *testing.T) {
	for _, edges := range [][]string{{"a b", "b a", "b t"}, {"a b", "b t", "b a"}} {
		s := oracle.Must(dst.Solve(t.Context(), oracle.Edges(edges...)))
		if got := fmt.Sprint(oracle.Must(s.Start()), "; ", oracle.Must(s.Play("b"))); got !=
			"G3: White, to move, loses in 2 plies; P2: Black, to move, wins in 1 ply" {
			t.Errorf("%v: got %s", edges, got)
		}
	}
}

func TestSelfPlayEnds(t *testing.T) {
	line := oracle.Must(oracle.Must(dst.Solve(t.Context(), oracle.Edges("s u", "u s", "s t"))).BestLine(0))
	if line.String() != "t" || line.End != dst.Finished {
		t.Errorf("got %v, %v", line, line.End)
	}
}

func names[B comparable](moves dst.Moves[B]) (list []string) {
	for _, m := range moves {
		list = append(list, m.Name())
	}
	return list
}

func TestTheLoserDelays(t *testing.T) {
	s := oracle.Must(dst.Solve(t.Context(), oracle.Edges("r x", "r y", "x t", "y p", "p q", "q t")))
	if got := names(oracle.Must(s.Moves())); s.Verdict() != (dst.Verdict{Result: games.BlackWins, Plies: 4}) ||
		!slices.Equal(got, []string{"y", "x"}) {
		t.Errorf("got %v with moves %v", s.Verdict(), got)
	}
}

// pile is a partisan game: White takes 1 or 2, and Black only 1.
type pile int

func (p pile) Start() int { return int(p) }

func (pile) Moves(left int, mover games.Player, buf []int) []int {
	for take := 1; take <= min(left, 2-int(mover)); take++ {
		buf = append(buf, left-take)
	}
	return buf
}

func (pile) Result(int, games.Player) games.Result { return games.Ongoing }

func TestOneBoardIsTwoIslands(t *testing.T) {
	s := oracle.Must(dst.Solve(t.Context(), pile(4)))
	white, black := oracle.Must(s.At(2, games.White)), oracle.Must(s.At(2, games.Black))
	if white.Label.Kind != dst.P || black.Label.Kind != dst.G {
		t.Errorf("got %v and %v", white, black)
	}
	// Breadth first, the boards are 4, 3, 2.
	if got := white.ID() + " " + black.ID(); got != "3W 3B" {
		t.Errorf("the ids are %s", got)
	}
	spanish := oracle.Must(dst.Solve(t.Context(), pile(4), dst.WithIDs(dst.SpanishIDs)))
	if got := oracle.Must(spanish.Start()).ID() + " " + oracle.Must(spanish.Play("3")).ID(); got != "1N 2B" {
		t.Errorf("the Spanish ids are %s", got)
	}
}

func TestExtraTurnSwapsTheValue(t *testing.T) {
	game := oracle.Must(pirates.New(pirates.Map{Bridges: []pirates.Bridge{
		{From: "s", To: "m"}, {From: "s", To: "m", Again: true}, {From: "m", To: "t"},
	}}))
	s := oracle.Must(dst.Solve(t.Context(), game))
	best := oracle.Must(s.Moves())[0]
	if got := fmt.Sprint(s.Label(), best.Again, best.Value, best.To.Label, " ",
		best.Name()); got != "P3 true G2 P2 m#2" {
		t.Errorf("got %s", got)
	}
	if to := oracle.Must(s.Play(best.Name())); to.Position != best.To.Position {
		t.Errorf("typing the move back gives %v", to.Position)
	}
}

func TestScoreRanksDraws(t *testing.T) {
	// Z is 183 after a corner, and 108 after an edge or the centre; all are T6.
	s := oracle.Must(dst.Solve(t.Context(), tictactoe.New(), dst.WithZ(dst.ZScore)))
	var best []string
	for _, m := range oracle.Must(s.Moves()) {
		if m.Best {
			best = append(best, m.Name())
		}
	}
	if !slices.Equal(best, []string{"a1", "c1", "a3", "c3"}) {
		t.Errorf("the best moves are %v", best)
	}
	// Counting only safe replies, the centre and the edges leave the most.
	s = oracle.Must(dst.Solve(t.Context(), tictactoe.New(), dst.WithZ(dst.ZScore), dst.WithWeights(dst.Weights{A: 1})))
	if first := oracle.Must(s.Moves())[0].Name(); first != "b1" {
		t.Errorf("the first move is %s", first)
	}
}

func TestNotReachedIsNoDraw(t *testing.T) {
	game := tictactoe.New()
	board, mover, _ := game.ParsePosition("x../.o./...")
	s := oracle.Must(dst.SolveFrom(t.Context(), game, games.Position[tictactoe.Board]{Board: board, Mover: mover}))
	for _, text := range []string{".../.../...", "o../.x./..."} {
		if island, err := s.Find(text); !errors.Is(err, dst.ErrNotReached) || island.Verdict.Result != games.Ongoing {
			t.Errorf("%s: got %v, %v", text, island, err)
		}
	}
	if _, err := oracle.Must(dst.Solve(t.Context(), pile(4))).Find("9 white"); !errors.Is(err, dst.ErrNotReached) {
		t.Errorf("without a parser: got %v", err)
	}
}

// fingerprint lists all that a user can see of each island.
func fingerprint(s *dst.Solution[dst.Board], of *dst.Solution[dst.Board], withIDs bool) (lines []string) {
	for _, island := range oracle.All(of.Islands()) {
		at := oracle.Must(s.At(island.Board, island.Mover))
		line := fmt.Sprint(at.Name(), at, oracle.Must(at.Score()), oracle.Must(at.Moves()))
		if withIDs {
			line += fmt.Sprint(at.ID(), at.Depth())
		}
		lines = append(lines, line)
	}
	return lines
}

func TestSymmetryChangesNoLabel(t *testing.T) {
	for _, c := range []struct{ spec, moves string }{{"tictactoe", ""}, {"tictactoe", "a1"}, {"cruzados:size=3", ""},
		{"connect4:cols=4,rows=3,k=3", "1"}, {"fingers:base=4", ""}} {
		game := oracle.Must(catalog.Open(t.Context(), c.spec))
		start := oracle.Must(game.Position(t.Context(), "", c.moves))
		plain := oracle.Must(game.SolveFrom(t.Context(), start)).Solution
		folded := oracle.Must(game.SolveFrom(t.Context(), start, dst.WithSymmetry())).Solution
		if !slices.Equal(fingerprint(folded, plain, false), fingerprint(plain, plain, false)) {
			t.Errorf("%v: symmetry changed something", c)
		}
		if folded.Totals().Positions != plain.Totals().Islands {
			t.Errorf("%v: unfolds to %d, want %d", c, folded.Totals().Positions, plain.Totals().Islands)
		}
	}
	if classes := solveSpec(t, "tictactoe", dst.WithSymmetry()).Totals().Islands; classes != 765 { // OEIS A008907
		t.Errorf("got %d classes", classes)
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	one := solveSpec(t, "kalah", dst.WithWorkers(1))
	many := solveSpec(t, "kalah", dst.WithWorkers(5))
	if !slices.Equal(fingerprint(one, one, true), fingerprint(many, many, true)) {
		t.Error("the solutions differ")
	}
}
