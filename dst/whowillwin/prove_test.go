package whowillwin_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/whowillwin"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/connect4"
	"github.com/crab/crab/games/fingers"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/games/tixtax"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/internal/testutil/slow"
	"github.com/crab/crab/internal/testutil/solvertest"
)

func ExampleProve() {
	game, _ := connect4.New(connect4.Options{})
	board, mover, _ := game.ParsePosition("......./......./......./......./...oo../...xx..")
	p := games.Position[connect4.Board]{Board: board, Mover: mover}
	answer, _ := whowillwin.Prove(context.Background(), game, p, dst.Budget{Nodes: 1e6})
	fmt.Println(answer.Result, game.MoveName(board, mover, answer.Move.Board))
	// Output: white 3
}

// compare proves every stride-th island, and counts those left unknown.
func compare[B comparable](
	t *testing.T, game games.Game[B], want *oracle.Solution[B], slots int64, stride int,
) (unknown int) {
	t.Helper()
	for i := 0; i < len(want.Islands); i += stride {
		p := want.Islands[i]
		result := want.Labels[p].Result(p.Mover)
		keeps := func(to games.Position[B]) bool {
			return slices.Contains(want.Next[p], to) && want.Labels[to].Result(to.Mover) == result
		}
		got, err := whowillwin.ProveWithSlots(t.Context(), game, p, slots)
		switch {
		case errors.Is(err, dst.ErrLimit) && got.Result == games.Ongoing && got.Move == nil:
			unknown++
		case err != nil || got.Result != result:
			t.Fatalf("%v with %d slots: got %v, %v, want %v", p, slots, got.Result, err, result)
		case (got.Move != nil) != (len(want.Next[p]) > 0 && result != p.Mover.Opponent().Wins()):
			t.Fatalf("%v with %d slots is %v, but the move is %v", p, slots, result, got.Move)
		case got.Move != nil && !keeps(*got.Move):
			t.Fatalf("%v with %d slots: %v does not keep %v", p, slots, *got.Move, result)
		}
	}
	return unknown
}

func startsOf[B comparable](game games.MultiStarter[B]) (starts []games.Position[B]) {
	for board, mover := range game.Starts() {
		starts = append(starts, games.Position[B]{Board: board, Mover: mover})
	}
	return starts
}

func TestProveAgreesWithTheOracleOnRandomMaps(t *testing.T) {
	forgotten := 0
	for seed := range slow.Choose[uint64](40, 200) {
		game := oracle.Must(pirates.New(oracle.RandomMap(seed, true)))
		want := oracle.Solve(game, false, startsOf(game)...)
		for _, slots := range []int64{1, 4, 16, 1 << 20} {
			unknown := compare(t, game, want, slots, 1)
			if acyclic := seed%4 == 0; unknown > 0 && (acyclic || slots == 1<<20) {
				t.Errorf("map %d with %d slots: %d positions are unknown", seed, slots, unknown)
			}
			forgotten += unknown
		}
	}
	if forgotten == 0 {
		t.Error("no cyclic draw was left unknown after an eviction")
	}
}

func TestProveAgreesWithTheOracleOnGames(t *testing.T) {
	hands := oracle.Must(fingers.New(fingers.Options{}))
	discs := oracle.Must(connect4.New(connect4.Options{Cols: 4, Rows: 3, K: 3}))
	wantHands := oracle.Solve(hands, false, games.Position[fingers.Board]{Board: hands.Start()})
	wantDiscs := oracle.Solve(discs, false, games.Position[connect4.Board]{})
	unknown := compare(t, hands, wantHands, 1<<20, slow.Choose(149, 29))
	unknown += compare(t, discs, wantDiscs, 32, slow.Choose(13, 3))
	if unknown > 0 {
		t.Errorf("%d positions are unknown", unknown)
	}
}

const corridor = solvertest.Corridor(3)

func TestProveFindsAShortWinBehindAnEndlessLine(t *testing.T) {
	got, err := whowillwin.Prove(t.Context(), corridor, games.Position[int]{}, dst.Budget{Nodes: 100_000})
	if err != nil || got.Result != games.WhiteWins || got.Move.Board != -1 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestProveKeepsToItsBudget(t *testing.T) {
	for cause, budget := range map[string]dst.Budget{"budget": {Nodes: 50_000}, "memory": {Bytes: 4 << 20}} {
		got, err := whowillwin.Prove(t.Context(), corridor, games.Position[int]{Board: 1}, budget)
		stopped := errors.Is(err, dst.ErrLimit) && strings.Contains(err.Error(), cause)
		if !stopped || got.Result != games.Ongoing || got.Bytes > 4<<20 {
			t.Errorf("%+v: got %+v, %v", budget, got, err)
		}
	}
}

// benchmarkProofs proves the first position that is late enough in each of many
// seeded games. With careful set, those avoid moves that end the game or let the opponent do so.
func benchmarkProofs[B comparable](b *testing.B, game games.Game[B], careful bool, late func(B, int) bool) {
	over := func(p games.Position[B]) bool { return game.Result(p.Board, p.Mover) != games.Ongoing }
	random := rand.New(rand.NewPCG(1, 2))
	var positions []games.Position[B]
	for len(positions) < 200 {
		next := []games.Position[B]{{Board: game.Start()}}
		for plies := 0; len(next) > 0; plies++ {
			p := next[random.IntN(len(next))]
			if over(p) {
				break
			}
			if late(p.Board, plies) {
				positions = append(positions, p)
				break
			}
			next = slices.DeleteFunc(games.Successors(game, p, nil), func(to games.Position[B]) bool {
				return careful && (over(to) || slices.ContainsFunc(games.Successors(game, to, nil), over))
			})
		}
	}
	var times []time.Duration
	var nodes int64
	for b.Loop() {
		for _, p := range positions {
			began := time.Now()
			nodes += oracle.Must(whowillwin.Prove(b.Context(), game, p, dst.Budget{})).Nodes
			times = append(times, time.Since(began))
		}
	}
	slices.Sort(times)
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(len(times)), "mean-ms")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "max-ms")
	b.ReportMetric(float64(nodes)/float64(len(times)), "nodes/proof")
}

func BenchmarkProveConnect4After18Plies(b *testing.B) {
	game := oracle.Must(connect4.New(connect4.Options{}))
	benchmarkProofs(b, game, true, func(_ connect4.Board, plies int) bool { return plies == 18 })
}

func BenchmarkProveTixTaxWith20OpenCells(b *testing.B) {
	benchmarkProofs(b, tixtax.New(), false, func(board tixtax.Board, _ int) bool { return board.OpenCells() == 20 })
}
