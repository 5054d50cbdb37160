package dst

import (
	"context"
	"hash/fnv"
	"math/rand/v2"
	"time"

	"github.com/crab/crab/dst/internal/sight"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine/compact"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Horizon describes a solution that looks only so far ahead; see package horizon.
type Horizon struct {
	// Depth is how many plies were expanded. The unfinished islands at that
	// depth are the frontier.
	Depth int
	// Seed orders the moves that rank equal.
	Seed uint64
	// Whole reports that nothing lies beyond the horizon, so that every label is exact.
	Whole bool
	// Searched reports that the islands were too many to list, and are labelled
	// as they are asked for. Islands and Totals then cover only the start and its moves.
	Searched bool
	// Assumed is the number of islands that are T?. Totals.Counts leaves them out.
	Assumed int64
}

// Horizon describes the horizon. It is nil for a solution that has none.
func (s *Solution[B]) Horizon() *Horizon { return s.core.horizon() }

// Horizon is that of the island's solution.
func (i Island[B]) Horizon() *Horizon { return i.at.core.horizon() }

// OnFrontier reports an unfinished island at the horizon. It lists no moves.
func (i Island[B]) OnFrontier() bool { return i.at.onFrontier() }

func (s *solution) horizon() *Horizon {
	if t := s.limited(); t != nil {
		return new(t.Horizon)
	}
	return nil
}

// limited is nil unless the solution has a horizon.
func (s *solution) limited() *horizonTable {
	if s == nil {
		return nil
	}
	t, _ := s.table.(*horizonTable)
	return t
}

func (s site) onFrontier() bool {
	t := s.core.limited()
	return t != nil && !t.Whole && !s.over && int(s.slot) >= t.Depth
}

// after looks up a position that is so many plies further on.
func (s site) after(plies int, p adapter.Position) (entry, error) {
	t := s.core.limited()
	if t == nil {
		return s.core.table.find(p)
	}
	mark, err := t.view.Reached(p, int(s.slot)+plies)
	return marked(p, mark), err
}

// shuffle puts the steps in an order that depends on the seed and the island alone.
func (s site) shuffle(steps []step, seed uint64) (err error) {
	defer adapter.Catch(&err)
	name := fnv.New64a()
	name.Write([]byte(s.core.rules.Name(s.position)))
	rand.New(rand.NewPCG(seed, name.Sum64())).Shuffle(len(steps), func(i, j int) { steps[i], steps[j] = steps[j], steps[i] })
	return nil
}

// horizonTable keeps an island's depth as its slot.
type horizonTable struct {
	Horizon
	view    sight.View
	counted Totals
}

func marked(p adapter.Position, m sight.Mark) entry {
	return entry{position: p, slot: uint64(m.Depth), result: m.Result, index: m.Index, over: m.Over, endless: m.Endless, rough: m.Rough}
}

func (t *horizonTable) find(p adapter.Position) (entry, error) {
	mark, err := t.view.Find(p)
	return marked(p, mark), err
}

func (t *horizonTable) each(yield func(entry) bool) error {
	return t.view.Each(func(p adapter.Position, m sight.Mark) bool { return yield(marked(p, m)) })
}

func (t *horizonTable) place(e entry) (photo int64, depth int) {
	return t.view.Photo(e.position), int(e.slot)
}

func (t *horizonTable) totals() Totals { return t.counted }

func (t *horizonTable) count() error {
	extent := t.view.Extent()
	t.Whole, t.Searched, t.counted.Bridges = extent.Whole, extent.Searched, extent.Bridges
	return t.each(func(e entry) bool {
		t.counted.Islands++
		t.counted.Positions++
		if label := e.label(); label.Assumed {
			t.Assumed++
		} else {
			t.counted.Counts.add(label.Kind)
		}
		return true
	})
}

func init() {
	sight.Solve = func(ctx context.Context, r sight.Request) (any, error) {
		return fromView(ctx, r.Rules, Horizon{Depth: r.Depth, Seed: r.Seed}, r.Options.([]Option), r.Look)
	}
}

// fromView is how package horizon makes its solutions.
func fromView(ctx context.Context, rules *adapter.Game, h Horizon, opts []Option,
	look func(compact.Config) (sight.View, error),
) (_ *Solution[Board], err error) {
	defer adapter.Catch(&err)
	o, err := gather(opts)
	if err != nil {
		return nil, err
	}
	if o.Symmetry = false; o.Z == ZMax {
		o.Z = ZScore
	}
	began, start := time.Now(), new(adapter.Position)
	*start, _ = rules.Start()
	config := compact.Config{
		LowestTrap: o.Z == ZMin, Workers: 1,
		Memory: limit.NewMemory(ctx, o.maxMemory), Meter: o.meter(ctx, "looking ahead"),
	}
	t := &horizonTable{Horizon: h}
	if t.view, err = look(config); err != nil {
		return nil, err
	}
	s := &solution{rules: rules, table: t, settings: o.Settings, start: start}
	if err := t.count(); err != nil {
		return nil, err
	}
	if err := s.count(); err != nil {
		return nil, err
	}
	if t.Searched { // The costliest labels are found now, while ctx can stop the search.
		if _, _, err := (site{s, s.opening}).bestLine(0); err != nil {
			return nil, err
		}
	}
	s.effort = Effort{Engine: "horizon", Time: time.Since(began), Bytes: config.Memory.Peak()}
	return &Solution[Board]{s}, nil
}
