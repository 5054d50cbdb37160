package horizon_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/horizon"
	"github.com/crab/crab/dst/store"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/oracle"
)

// The two ways of working, as values of MaxIslands.
const listing, searching = 0, 1

func TestMovesRankByZAndTiesBySeed(t *testing.T) {
	for _, room := range []int{listing, searching} {
		chosen := map[string]bool{}
		for seed := range uint64(30) {
			o := horizon.Options{Depth: 7, Seed: seed, MaxIslands: room}
			moves := oracle.Must(oracle.Must(horizon.Solve(t.Context(), tictactoe.New(), o)).Moves())
			// After a corner 1 reply draws and 7 are P6, so Z = 1 + 2·7 + 4·42.
			if z := oracle.Must(moves[0].To.Score()); z != 183 || !moves[3].Best || moves[4].Best {
				t.Fatalf("Z is %v, and the moves are %v", z, moves)
			}
			chosen[moves[0].Name()] = true
			if seed > 2 {
				continue
			}
			again := oracle.Must(oracle.Must(horizon.Solve(t.Context(), tictactoe.New(), o)).Moves())
			if !slices.EqualFunc(moves, again, func(a, b dst.Move[tictactoe.Board]) bool {
				return a.To.Position == b.To.Position
			}) {
				t.Fatalf("seed %d gave two orders", seed)
			}
		}
		if len(chosen) != 4 {
			t.Errorf("the seeds chose %v, want the four corners", chosen)
		}
	}
}

func TestASolutionOutlivesItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	o := horizon.Options{Depth: 9, MaxIslands: searching}
	s := oracle.Must(horizon.Solve(ctx, tictactoe.New(), o))
	cancel()
	if at, err := s.Find("x../.o./..x"); err != nil || at.Verdict.Result != games.Draw {
		t.Errorf("got %v, %v", at, err)
	}
	if _, err := horizon.Solve(ctx, tictactoe.New(), o); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled solve gave %v", err)
	}
}

func TestOptionsThatAreSetAsideAreNamed(t *testing.T) {
	look := func(opts ...dst.Option) *dst.Solution[tictactoe.Board] {
		return oracle.Must(horizon.Solve(t.Context(), tictactoe.New(), horizon.Options{Depth: 2}, opts...))
	}
	if s := look(dst.WithWorkers(2), dst.WithIDs(dst.SpanishIDs)); s.Warnings() != nil || s.Settings().Z != dst.ZScore {
		t.Errorf("by default z is %v, and it warns %q", s.Settings().Z, s.Warnings())
	}
	for want, opt := range map[string]dst.Option{
		"symmetry": dst.WithSymmetry(), "tuned engine": dst.WithEngine(dst.Tuned),
		"archive": dst.WithArchive(new(store.File)), "z rule max": dst.WithZ(dst.ZMax),
	} {
		s := look(opt)
		if got := s.Warnings(); len(got) != 1 || !strings.Contains(got[0], want) || s.Totals().Islands != 1+9+72 {
			t.Errorf("with %s: %v, and it warns %q", want, s, got)
		}
	}
	if z := look(dst.WithZ(dst.ZMax)).Settings().Z; z != dst.ZMax {
		t.Errorf("the z rule max became %v", z)
	}
}
