// Package tuned solves a game that numbers its positions, tier by tier.
//
// A forward pass marks the slots that the starts reach, with one bit each. The
// tiers are then labelled from the last to the first, with two bytes a slot and
// no bridges: in one sweep if every move leaves the tier, and else backwards by
// reverse moves. A finished tier goes to the archive in blocks, and is read back
// when an earlier one needs it.
//
// Only the walker knows the board type, so a notebook compiles little of this.
package tuned

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/limit"
	"github.com/crab/crab/internal/play"
	"github.com/crab/crab/internal/progress"
)

// ErrUnsuited is wrapped by the reason why a game needs the compact path after all.
var ErrUnsuited = errors.New("the tuned path cannot solve this game")

func unsuited(reason string) error { return fmt.Errorf("%w: %s", ErrUnsuited, reason) }

// Archive is dst.Archive, less what only that package uses.
type Archive interface {
	Section(id int) (note []byte, blocks int, ok bool)
	Block(id, n int) ([]byte, error)
	Pack(block []byte) []byte
	Put(id int, note []byte, packed [][]byte) error
}

// Config says how to solve.
type Config struct {
	LowestTrap bool
	Workers    int
	Memory     *limit.Memory
	Meter      *progress.Meter
}

// Solver solves one game.
type Solver struct {
	Config
	game    *Game
	archive Archive
	walkers []Walker
	// reached holds the tiers that are not solved yet.
	reached map[int]*marks
	marking sync.Mutex

	loading  sync.Mutex
	resident map[int]*labels
	// round counts the tiers begun, to tell which resident ones were used last.
	round int
	done  atomic.Int64
}

// NewSolver prepares to solve a game.
func NewSolver(game *Game, config Config) *Solver {
	s := &Solver{Config: config, game: game, reached: map[int]*marks{}, resident: map[int]*labels{}}
	for range config.Workers {
		s.walkers = append(s.walkers, game.walker())
	}
	return s
}

// parallel shares out the jobs from 0 to count, and calls each worker's function
// with its own. The calling goroutine is worker 0, and reports progress.
func (s *Solver) parallel(count int, worker func(Walker, int) func(job int) error) error {
	var next atomic.Int64
	errs := make([]error, max(min(count, len(s.walkers)), 1))
	run := func(w int) {
		defer func() {
			if cause := recover(); cause != nil {
				errs[w] = play.FaultOf(cause, "code", s.walkers[w].name())
			}
			if errs[w] != nil {
				next.Store(int64(count))
			}
		}()
		do := worker(s.walkers[w], w)
		for job := int(next.Add(1) - 1); job < count && errs[w] == nil; job = int(next.Add(1) - 1) {
			if errs[w] = do(job); errs[w] == nil && w == 0 {
				errs[w] = s.Meter.Update(s.done.Load())
			}
		}
	}
	var others sync.WaitGroup
	defer others.Wait()
	for w := 1; w < len(errs); w++ {
		others.Go(func() { run(w) })
	}
	run(0)
	others.Wait()
	return cmp.Or(errs...)
}

// Solve labels the tiers that Reach has found, but for those that the archive
// has already, and returns them all in order.
func (s *Solver) Solve(archive Archive) (tiers []int, err error) {
	s.archive = archive
	var total int64
	for tier, m := range s.reached {
		if tiers = append(tiers, tier); !s.has(tier) {
			total += m.work()
		}
	}
	slices.Sort(tiers)
	s.done.Store(0)
	s.Meter.Stage("labelling", total)
	for _, tier := range slices.Backward(tiers) {
		if !s.has(tier) {
			if err := s.solveTier(s.reached[tier]); err != nil {
				return nil, err
			}
		}
		delete(s.reached, tier)
	}
	return tiers, nil
}

func (s *Solver) has(tier int) bool {
	_, _, ok := s.archive.Section(tier)
	return ok
}

// keptBytes is how much of earlier tiers stays in memory, beside the latest.
const keptBytes = 24 << 20

// evict drops the tiers that have gone unused longest.
func (s *Solver) evict() {
	var older []*labels
	var bytes int
	for _, l := range s.resident {
		if l.solved != s.round {
			older, bytes = append(older, l), bytes+2*len(l.codes)
		}
	}
	if bytes <= keptBytes {
		return
	}
	slices.SortFunc(older, func(a, b *labels) int { return cmp.Or(a.used-b.used, b.tier-a.tier) })
	for ; bytes > keptBytes; older = older[1:] {
		bytes -= 2 * len(older[0].codes)
		delete(s.resident, older[0].tier)
		older[0] = nil
	}
	runtime.GC() // now, and not once the heap has doubled
}

// later is a solved tier, which is read from the archive if it is not in memory.
func (s *Solver) later(tier int) (*labels, error) {
	s.loading.Lock()
	defer s.loading.Unlock()
	if s.resident[tier] == nil {
		if !s.has(tier) {
			return nil, nil
		}
		l, err := s.newLabels(tier, s.game.slots(tier))
		for n := 0; err == nil && n < blocksOf(uint64(len(l.codes))); n++ {
			_, err = readBlock(s.archive, s.game.shift, tier, n, block(l.codes, n))
		}
		if err != nil {
			return nil, err
		}
		s.resident[tier] = l
	}
	s.resident[tier].used = s.round
	return s.resident[tier], nil
}

func fault(w Walker, method, problem string) error {
	return &play.Fault{Method: method, Position: w.name(), Problem: problem}
}

func (s *Solver) checkLink(w Walker, from int, to Link, slots uint64) error {
	switch {
	case to.Tier < from:
		return fault(w, "Tier", "falls on a move from here")
	case to.Index >= slots:
		return fault(w, "Index", "is not below Slots after a move from here")
	}
	return nil
}

// Counts sums up tiers. Each figure is by outcome for the player to move: a win, a loss, a draw.
type Counts struct {
	Classes, Positions [3]int64
	// The starts are counted in whole tiers only, by the player to move.
	StartClasses, StartPositions [2][3]int64
}

func (c *Counts) add(other *Counts) {
	for k := range 3 {
		c.Classes[k], c.Positions[k] = c.Classes[k]+other.Classes[k], c.Positions[k]+other.Positions[k]
		for _, mover := range []games.Player{games.White, games.Black} {
			c.StartClasses[mover][k] += other.StartClasses[mover][k]
			c.StartPositions[mover][k] += other.StartPositions[mover][k]
		}
	}
}
