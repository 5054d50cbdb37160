package balance

import (
	"math"
	"strconv"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/internal/testutil/slow"
)

var atRandom = Match{1, 1}

func play[B comparable](t *testing.T, game games.Game[B], match Match, opts ...dst.Option) Outcome {
	s := oracle.Must(dst.Solve(t.Context(), game, opts...)).Untyped()
	return oracle.Must(New(s, oracle.Must(s.Start())).Play(t.Context(), match))
}

func wantChances(t *testing.T, o Outcome, white, black, tie float64) {
	t.Helper()
	for result, want := range map[games.Result]float64{
		games.WhiteWins: white, games.BlackWins: black, games.Draw: tie, games.Ongoing: 1 - white - black - tie,
	} {
		if got := o.Chances[result]; math.Abs(got-want) > 1e-9 {
			t.Errorf("%v has the chance %v, want %v", result, got, want)
		}
	}
}

func TestTicTacToe(t *testing.T) {
	// Random tic-tac-toe is known to go 737, 363 and 160 in 1,260.
	for _, opts := range [][]dst.Option{nil, {dst.WithSymmetry()}} {
		wantChances(t, play(t, tictactoe.New(), atRandom, opts...), 737./1260, 363./1260, 160./1260)
	}
	wantChances(t, play(t, tictactoe.New(), Match{0, 0}), 0, 0, 1)
}

func TestALoopIsSummed(t *testing.T) {
	// At s the mover wins or hands the same choice over: 1/2 + 1/8 + … = 2/3, in 2 plies on average.
	loop := oracle.Edges("s s", "s t")
	o := play(t, loop, atRandom)
	wantChances(t, o, 2./3, 1./3, 0)
	if math.Abs(o.Plies-2) > 1e-6 || o.Games != 0 {
		t.Errorf("got %+v, want exactly 2 plies", o)
	}
	// White errs half the time, and Black then wins at once.
	wantChances(t, play(t, loop, Match{1, 0}), 0.5, 0.5, 0)
}

// To reach an end 500 steps away within 1,000 plies has a chance below 1e-50.
func TestNoMeanLengthWhereNoGameEndsInSight(t *testing.T) {
	m := pirates.Map{Start: "500"}
	for n := 1; n < 2000; n++ {
		for _, to := range []int{n - 1, n + 1} {
			m.Bridges = append(m.Bridges, pirates.Bridge{From: strconv.Itoa(n), To: strconv.Itoa(to)})
		}
	}
	o := play(t, oracle.Must(pirates.New(m)), atRandom)
	wantChances(t, o, 0, 0, 0)
	if o.Plies != 0 || o.Chances[games.BlackWins] == 0 {
		t.Errorf("got %+v, want no length and a tiny chance for Black", o)
	}
}

// Every game lasts 900 plies, and costs more to look up than an estimate may spend.
func TestALongWideGameIsPlayedToItsEnd(t *testing.T) {
	slow.Skip(t)
	o := play(t, ladder{}, atRandom)
	wantChances(t, o, 0, 1, 0)
	if o.Plies != 900 {
		t.Errorf("got %v plies", o.Plies)
	}
}

// ladder is 900 rungs. They have one island and 1,500 in turn, and each island leads to all of the next rung.
type ladder struct{}

func (ladder) Start() [2]int                            { return [2]int{} }
func (ladder) Result([2]int, games.Player) games.Result { return games.Ongoing }

func (ladder) Moves(at [2]int, _ games.Player, buf [][2]int) [][2]int {
	width := 1
	if at[0]%2 == 0 {
		width = 1500
	}
	for i := 0; i < width && at[0] < 900; i++ {
		buf = append(buf, [2]int{at[0] + 1, i})
	}
	return buf
}
