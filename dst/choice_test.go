package dst_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/horizon"
	"github.com/crab/crab/dst/whowillwin"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/internal/testutil/slow"
)

func TestTheEngineThatIsChosen(t *testing.T) {
	const lateConnect4 = "5434614136555462252125624636"
	for _, c := range []struct {
		spec, position, moves string
		opts                  []dst.Option
		want                  dst.Engine
	}{
		{"chess", "8/8/8/4k3/8/8/8/KR6 w", "", []dst.Option{dst.WithSymmetry()}, dst.Tuned},
		{"chess", "8/8/8/4k3/8/8/P7/K7 w", "", []dst.Option{dst.WithSymmetry()}, dst.Tuned},
		{"chess", "8/8/8/4k3/8/8/8/K7 w", "", []dst.Option{dst.WithSymmetry()}, dst.Compact},
		{"connect4:cols=4,rows=4", "", "1", []dst.Option{dst.WithSymmetry()}, dst.Compact},
		{"connect4:cols=6,rows=6", "", lateConnect4, nil, dst.Compact}, // its tiers would take gigabytes
	} {
		game := oracle.Must(catalog.Open(t.Context(), c.spec))
		start := oracle.Must(game.Position(t.Context(), c.position, c.moves))
		if got := oracle.Must(game.SolveFrom(t.Context(), start, c.opts...)).Effort().Engine; got != c.want.String() {
			t.Errorf("%s at %s%s: the engine is %s", c.spec, c.position, c.moves, got)
		}
	}
}

// A solve that ran until its memory was full would say how many islands it had found.
func TestWhatCannotFitIsRefusedUnsolved(t *testing.T) {
	specs := []string{"connect4", "chess", "quixo", "checkers:pieces=5", "nim:heaps=8000000+8000000"}
	more := slow.Choose(nil, []string{"checkers", "reversi", "tixtax", "mnk:cols=5,rows=5,k=4"})
	for _, spec := range append(specs, more...) {
		_, err := oracle.Must(catalog.Open(t.Context(), spec)).Solve(t.Context(), dst.WithMaxMemory(1<<30))
		if !errors.Is(err, dst.ErrLimit) || !strings.Contains(err.Error(), "it has more than") {
			t.Errorf("%s: got %v", spec, err)
		}
	}
	game := oracle.Must(catalog.Open(t.Context(), "connect4:cols=6,rows=6"))
	_, err := game.Solve(t.Context(), dst.WithEngine(dst.Tuned))
	if !errors.Is(err, dst.ErrLimit) || !strings.Contains(err.Error(), "its index needs at least") {
		t.Errorf("on the tuned path: got %v", err)
	}
}

func TestAVeryWidePositionIsRefused(t *testing.T) {
	wide := custom[uint8]{moves: func(_ uint8, buf []uint8) []uint8 { return append(buf, make([]uint8, 1<<22+1)...) }}
	_, solving := dst.Solve(t.Context(), wide)
	_, proving := whowillwin.Prove(t.Context(), wide, games.Position[uint8]{}, dst.Budget{})
	_, looking := horizon.Solve(t.Context(), wide, horizon.Options{Depth: 2})
	for _, err := range []error{solving, proving, looking} {
		if !errors.Is(err, dst.ErrLimit) || !strings.Contains(err.Error(), "but the limit is 4,194,304") {
			t.Errorf("got %v", err)
		}
	}
}

type forgetsMover struct{ custom[int] }

func (forgetsMover) KeepsTurn(_, _ int) bool { return true }

func TestANearMissThatDecidesIsRefused(t *testing.T) {
	game := forgetsMover{custom[int]{moves: func(_ int, buf []int) []int { return buf }}}
	_, solving := dst.Solve(t.Context(), game)
	_, proving := whowillwin.Prove(t.Context(), game, games.Position[int]{}, dst.Budget{})
	_, looking := horizon.Solve(t.Context(), game, horizon.Options{Depth: 2})
	for _, err := range []error{solving, proving, looking} {
		if err == nil || !strings.Contains(err.Error(), "must be KeepsTurn(from int, mover games.Player,") {
			t.Errorf("got %v", err)
		}
	}
}
