package engine_test

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/store"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/connect4"
	"github.com/crab/crab/internal/engine"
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

// fake is a backend that answers as it is told, and notes what it is asked.
type fake struct {
	name                  string
	size                  engine.Size
	estimating, labelling error
	calls                 *[]string
}

func (f fake) Estimate(*engine.Job) (engine.Size, error) { return f.size, f.estimating }

func (f fake) Label(job *engine.Job) (engine.Table, error) {
	*f.calls = append(*f.calls, f.name)
	if job.Trial != nil && f.size.Slots > job.Trial.MaxIslands {
		return nil, engine.Outgrown{}
	}
	return nil, f.labelling
}

func TestWhoLabels(t *testing.T) {
	small, large := engine.Size{Slots: 400_000}, engine.Size{Slots: 1 << 40}
	unsuited := engine.Unsuited{Reason: errors.New("no index")}
	for _, c := range []struct {
		why          string
		job          engine.Job
		fast, slower fake
		want         string
	}{
		{why: "a large job", fast: fake{size: large}, want: "[fast] <nil>"},
		{why: "a small job", fast: fake{size: small}, want: "[slower] <nil>"},
		{why: "many bridges", fast: fake{size: engine.Size{Bridges: 1e9}}, want: "[fast] <nil>"},
		{why: "many starts", fast: fake{size: engine.Size{Slots: 30_000, AllStarts: true}}, want: "[fast] <nil>"},
		{why: "a stored job", job: engine.Job{Archive: engine.MemoryArchive{}}, fast: fake{size: small},
			want: "[fast] <nil>"},
		{why: "a forced job", job: engine.Job{Forced: true}, fast: fake{size: small}, want: "[fast] <nil>"},
		{why: "unsuited at once", fast: fake{size: large, estimating: unsuited}, want: "[slower] <nil>"},
		{why: "unsuited later", fast: fake{size: large, labelling: unsuited}, want: "[fast slower] <nil>"},
		{why: "unsuited for all", fast: fake{estimating: unsuited}, slower: fake{estimating: unsuited},
			want: "[] no index"},
		{why: "a failure", fast: fake{size: large, labelling: io.EOF}, want: "[fast] EOF"},
		{why: "a failure of a small job", slower: fake{labelling: io.EOF}, want: "[slower] EOF"},
		{why: "a wrong guess", fast: fake{size: engine.Size{Trial: &engine.Trial{MaxIslands: 10}}},
			slower: fake{size: large}, want: "[slower fast] <nil>"},
	} {
		var calls []string
		c.fast.name, c.fast.calls = "fast", &calls
		c.slower.name, c.slower.calls = "slower", &calls
		_, err := engine.Solve(&c.job, c.fast, c.slower)
		if got := fmt.Sprint(calls, " ", err); got != c.want {
			t.Errorf("%s: got %s, want %s", c.why, got, c.want)
		}
	}
}

// counting counts the slots that a solve looks at.
type counting struct {
	*connect4.Game
	visits *atomic.Int64
}

func (c counting) SlotPlayer() func(int, uint64, *games.SlotPlay) {
	play := c.Game.SlotPlayer()
	return func(tier int, index uint64, at *games.SlotPlay) {
		c.visits.Add(1)
		play(tier, index, at)
	}
}

func TestTheChoiceRepeatsNoWork(t *testing.T) {
	visits := func(cols, rows int, opts ...dst.Option) (int64, string) {
		game := counting{oracle.Must(connect4.New(connect4.Options{Cols: cols, Rows: rows})), new(atomic.Int64)}
		solution := oracle.Must(dst.Solve(t.Context(), game, opts...))
		return game.visits.Load(), solution.Effort().Engine
	}
	if slots, name := visits(4, 4); slots != 0 || name != "compact" {
		t.Errorf("a small game took the %s engine, after a look at %d slots", name, slots)
	}
	path := filepath.Join(t.TempDir(), "t.crab")
	var chosen int64
	var name string
	err := store.Write(path, store.Origin{}, func(f *store.File) error {
		chosen, name = visits(5, 4, dst.WithArchive(f))
		return nil
	})
	if forced, _ := visits(5, 4, dst.WithEngine(dst.Tuned)); err != nil || chosen != forced || name != "tuned" {
		t.Errorf("a large game took the %s engine and %d slots, and %d when forced: %v", name, chosen, forced, err)
	}
}
