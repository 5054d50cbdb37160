package pn_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/pn"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/chess"
	"github.com/crab/crab/games/connect4"
	"github.com/crab/crab/games/fingers"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/internal/testutil/slow"
	"github.com/crab/crab/internal/testutil/solvertest"
)

func Example() {
	game, _ := chess.New(chess.Options{})
	board, mover, _ := game.ParsePosition("r1bq2rk/pp3pbp/2p1p1pQ/7P/3P4/2PB1N2/PP3PPR/2KR4 w - -")
	p := games.Position[chess.Board]{Board: board, Mover: mover}
	answer, _ := pn.New(game).Solve(context.Background(), p, dst.Budget{Nodes: 1e6})
	fmt.Println(answer.Result, game.MoveName(board, mover, answer.Move.Board))
	// Output: white Qxh7+
}

const large = 1 << 28

// searchOf has a budget that no test should need, so that a search which goes round for ever fails at once.
func searchOf[B comparable](t *testing.T, game games.Game[B], capacity int64) solvertest.Search[B] {
	const enough = 20_000_000
	solver := pn.NewWithCapacity(game, capacity)
	return func(p games.Position[B]) (dst.Answer[B], error) {
		answer, err := solver.Solve(t.Context(), p, dst.Budget{Nodes: enough})
		if answer.Nodes == enough || (err != nil) != (answer.Result == games.Ongoing) {
			t.Fatalf("%v with %d bytes: got %v, %v", p, capacity, answer, err)
		}
		return answer, err
	}
}

func graphSearch(t *testing.T, capacity int64) func(*solvertest.Graph) solvertest.Search[int] {
	return func(g *solvertest.Graph) solvertest.Search[int] { return searchOf(t, g, capacity) }
}

func TestNothingIsLeftUnknown(t *testing.T) {
	hands := oracle.Must(fingers.New(fingers.Options{}))
	discs := oracle.Must(connect4.New(connect4.Options{Cols: 4, Rows: 3, K: 3}))
	for name, tally := range map[string]solvertest.Tally{
		"small graphs":                solvertest.SmallGraphs(t, graphSearch(t, large)),
		"cyclic graphs":               solvertest.RandomGraphs(t, true, graphSearch(t, large)),
		"acyclic graphs":              solvertest.RandomGraphs(t, false, graphSearch(t, large)),
		"acyclic graphs, no table":    solvertest.RandomGraphs(t, false, graphSearch(t, 0)),
		"acyclic graphs, small table": solvertest.RandomGraphs(t, false, graphSearch(t, 1000)),
		"fingers":                     solvertest.WholeGame(t, hands, searchOf(t, hands, large)),
		"Connect Four, small table":   solvertest.WholeGame(t, discs, searchOf(t, discs, 5000)),
		"tic-tac-toe, no table":       solvertest.WholeGame(t, tictactoe.New(), searchOf(t, tictactoe.New(), 0)),
	} {
		if tally.UnknownWins+tally.UnknownDraws > 0 {
			t.Errorf("%s: %+v", name, tally)
		}
	}
}

func TestATinyTableIsNeverWrongOnCycles(t *testing.T) {
	solvertest.SmallGraphs(t, graphSearch(t, 0))
	for _, capacity := range []int64{0, 1000, 2000} {
		tally := solvertest.RandomGraphs(t, true, graphSearch(t, capacity))
		if tally.UnknownDraws == 0 || tally.UnknownDraws > tally.Answered/50 || tally.UnknownWins > tally.Answered/500 {
			t.Errorf("with %d bytes: %+v", capacity, tally)
		}
	}
}

func TestASearchThatIsCutShortLeavesTheTableRight(t *testing.T) {
	tally := solvertest.RandomGraphs(t, true, func(g *solvertest.Graph) solvertest.Search[int] {
		solver := pn.NewWithCapacity(g, large)
		return func(p games.Position[int]) (answer dst.Answer[int], err error) {
			for nodes := int64(1); nodes < 1000 && answer.Result == games.Ongoing; nodes++ {
				answer, err = solver.Solve(t.Context(), p, dst.Budget{Nodes: nodes})
			}
			return answer, err
		}
	})
	if tally.UnknownWins+tally.UnknownDraws > 0 {
		t.Errorf("%+v", tally)
	}
}

// mates are positions of Reinfeld's "Win at Chess", with the moves that the test set gives.
var mates = map[string]string{
	"2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -": "Qg6",
	"5k2/6pp/p1qN4/1p1p4/3P4/2PKP2Q/PP3r2/3R4 b - -":          "Qc4+",
}

func chessAt(fen string) (*chess.Game, games.Position[chess.Board]) {
	game := oracle.Must(chess.New(chess.Options{}))
	board, mover, err := game.ParsePosition(fen)
	return game, oracle.Must(games.Position[chess.Board]{Board: board, Mover: mover}, err)
}

func TestMates(t *testing.T) {
	for fen, want := range mates {
		game, p := chessAt(fen)
		for _, capacity := range []int64{large, 200_000} {
			got, err := pn.NewWithCapacity(game, capacity).Solve(t.Context(), p, dst.Budget{Nodes: 500_000})
			if err != nil || got.Result != p.Mover.Wins() || game.MoveName(p.Board, p.Mover, got.Move.Board) != want {
				t.Errorf("%s in %d bytes: got %v, %v, want a win by %s", fen, capacity, got, err, want)
			}
		}
	}
}

// The 4×4 game is a draw (John Tromp's tables).
func TestAFullTableKeepsToTheBudgetAndGivesTheSameAnswerEachTime(t *testing.T) {
	const bytes = 1 << 20
	game := oracle.Must(connect4.New(connect4.Options{Cols: 4, Rows: 4}))
	solve := func(solver *pn.Solver[connect4.Board], limits dst.Budget) dst.Answer[connect4.Board] {
		return oracle.Must(solver.Solve(t.Context(), games.Position[connect4.Board]{}, limits))
	}
	if free := solve(pn.New(game), dst.Budget{}); free.Bytes < bytes {
		t.Fatalf("the game takes only %d bytes", free.Bytes)
	}
	solver := pn.New(game)
	got := solve(solver, dst.Budget{Bytes: bytes})
	if got.Result != games.Draw || got.Bytes > bytes/2 || got.Endings == 0 {
		t.Errorf("got %+v", got.Untyped())
	}
	if again := solve(pn.New(game), dst.Budget{Bytes: bytes}); !reflect.DeepEqual(again, got) {
		t.Errorf("got %v, and then %v", got, again)
	}
	if remembered := solve(solver, dst.Budget{Bytes: bytes}); remembered.Nodes > 0 || *remembered.Move != *got.Move {
		t.Errorf("asked again, it gave %v", remembered)
	}
}

func TestADeepLine(t *testing.T) {
	line := solvertest.Line{Plies: slow.Choose(100_001, 1_000_001)}
	got, err := pn.New(line).Solve(t.Context(), games.Position[int]{}, dst.Budget{Nodes: 3 * int64(line.Plies)})
	if err != nil || got.Result != games.WhiteWins {
		t.Errorf("got %v, %v", got, err)
	}
}

// heap is one heap of so many stones, from which a move takes one or two. Its lines meet at every ply.
type heap struct{ solvertest.Line }

func (heap) Moves(stones int, _ games.Player, buf []int) []int {
	for take := 1; take <= min(stones, 2); take++ {
		buf = append(buf, stones-take)
	}
	return buf
}

// The winner leaves a multiple of three.
func TestADeepGameWithTranspositionsTakesLinearTime(t *testing.T) {
	const stones = 30_002
	got, err := pn.New(heap{}).Solve(t.Context(), games.Position[int]{Board: stones}, dst.Budget{Nodes: 100 * stones})
	if err != nil || got.Result != games.WhiteWins || got.Move.Board != stones-2 {
		t.Errorf("got %v, %v", got, err)
	}
}

// fork is an endless line, and a second move from its start that wins in three plies.
type fork struct{ solvertest.Line }

func (f fork) Moves(n int, mover games.Player, buf []int) []int {
	switch {
	case n == 0:
		return append(buf, 1, -1)
	case n == -3:
		return buf
	case n < 0:
		return append(buf, n-1)
	}
	return f.Line.Moves(n, mover, buf)
}

func TestAnEndlessLineDoesNotHideAShortWin(t *testing.T) {
	got, err := pn.New(fork{}).Solve(t.Context(), games.Position[int]{}, dst.Budget{Nodes: 10_000})
	if err != nil || got.Result != games.WhiteWins || got.Move.Board != -1 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestLimitsStopAnEndlessLine(t *testing.T) {
	for cause, limits := range map[string]dst.Budget{"budget": {Nodes: 5000}, "memory": {Bytes: 4 << 20}} {
		got, err := pn.New(solvertest.Line{}).Solve(t.Context(), games.Position[int]{}, limits)
		isStopped := errors.Is(err, dst.ErrLimit) && strings.Contains(err.Error(), cause)
		isWithin := got.Bytes <= 4<<20 && (limits.Nodes == 0 || got.Nodes == limits.Nodes)
		if !isStopped || !isWithin || got.Result != games.Ongoing || got.Move != nil {
			t.Errorf("%+v: got %v in %d bytes, %v", limits, got, got.Bytes, err)
		}
	}
}

func TestErrors(t *testing.T) {
	solver := pn.New(solvertest.Line{Fault: 7})
	for range 2 {
		_, err := solver.Solve(t.Context(), games.Position[int]{}, dst.Budget{})
		if _, ok := errors.AsType[*adapter.Fault](err); !ok {
			t.Errorf("a panic gave %v", err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := solver.Solve(ctx, games.Position[int]{}, dst.Budget{}); !errors.Is(err, context.Canceled) {
		t.Errorf("an interruption gave %v", err)
	}
	_, err := solver.Solve(t.Context(), games.Position[int]{}, dst.Budget{Nodes: -1})
	if err == nil || err.Error() != "a budget cannot be -1" {
		t.Errorf("a negative budget gave %v", err)
	}
}

func BenchmarkMates(b *testing.B) {
	for b.Loop() {
		for fen := range mates {
			game, p := chessAt(fen)
			oracle.Must(pn.New(game).Solve(b.Context(), p, dst.Budget{}))
		}
	}
}

func BenchmarkConnect4With5Columns(b *testing.B) {
	game := oracle.Must(connect4.New(connect4.Options{Cols: 5, Rows: 4}))
	for b.Loop() {
		answer := oracle.Must(pn.New(game).Solve(b.Context(), games.Position[connect4.Board]{}, dst.Budget{}))
		b.ReportMetric(float64(answer.Nodes), "nodes")
	}
}
