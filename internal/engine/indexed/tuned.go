// Package indexed solves a game that numbers its positions, tier by tier.
//
// A forward pass marks the slots that the starts reach, with one bit each. The
// tiers are then labelled from the last to the first, with two bytes a slot and
// no bridges: in one sweep if every move leaves the tier, and else backwards by
// reverse moves. A finished tier goes to the archive in blocks, and is read back
// when an earlier one needs it.
//
// Only the walker knows the board type, so a notebook compiles little of this.
package indexed

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/gamekit/adapter"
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
	// marksAt and codesAt give a block of the tier that a move leads to. A whole
	// solve has the tiers in memory, and a shard makes or fetches only the blocks.
	marksAt func(tier, n int) ([]uint64, error)
	codesAt func(tier, n int) ([]Code, error)
	// mostHeld is how many blocks of codes a worker holds on to.
	mostHeld int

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
	s.marksAt, s.codesAt, s.mostHeld = s.reachedBlock, s.residentBlock, math.MaxInt
	for range config.Workers {
		s.walkers = append(s.walkers, game.walker())
	}
	return s
}

const mostInBatch = 256

// parallel shares out the jobs from 0 to count, and calls each worker's function
// with its own. The calling goroutine is worker 0, and reports progress.
func (s *Solver) parallel(count int, worker func(w int) func(job int) error) error {
	var next atomic.Int64
	var failed atomic.Bool
	errs := make([]error, max(min(count, len(s.walkers)), 1))
	run := func(w int) {
		defer func() {
			if cause := recover(); cause != nil {
				errs[w] = adapter.FaultOf(cause, "code", s.walkers[w].name())
			}
			if errs[w] != nil {
				failed.Store(true)
			}
		}()
		do := worker(w)
		for !failed.Load() {
			// Neighbouring slots lead to the same cache lines, so a worker takes many at once.
			batch := min(max((count-int(next.Load()))/(2*len(errs)), 1), mostInBatch)
			end := int(next.Add(int64(batch)))
			if end-batch >= count {
				return
			}
			for job := end - batch; job < min(end, count) && !failed.Load(); job++ {
				if errs[w] = do(job); errs[w] == nil && w == 0 {
					errs[w] = s.Meter.Update(s.done.Load())
				}
				if errs[w] != nil {
					return
				}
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

func (s *Solver) solveTier(m *marks) error {
	s.evict()
	s.round++
	t, err := s.label(m)
	if err != nil {
		return err
	}
	s.resident[m.tier] = &labels{tier: m.tier, codes: t.codes, solved: s.round, used: s.round}
	packed, err := t.pack(s.archive.Pack)
	if err != nil {
		return err
	}
	return s.archive.Put(m.tier, t.counts.Note(), packed)
}

func (s *Solver) has(tier int) bool {
	_, _, ok := s.archive.Section(tier)
	return ok
}

func fault(w Walker, method, problem string) error {
	return &adapter.Fault{Method: method, Position: w.name(), Problem: problem}
}
