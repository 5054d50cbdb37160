package dst

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"unsafe"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine/compact"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/gamekit/codec"
)

// Engine is a way to solve. Both give the same labels.
type Engine uint8

// The engines.
const (
	// Automatic is Tuned for a large game that allows it, and else Compact.
	Automatic Engine = iota
	// Compact serves any game. It keeps every board in a hash table, and counts
	// bridges and depths.
	Compact
	// Tuned serves a [games.Indexed] game, in two bytes a position. It does not
	// count bridges or depths, and its ids are not in breadth-first order.
	Tuned
)

// String is "automatic", "compact" or "tuned".
func (e Engine) String() string { return [...]string{"automatic", "compact", "tuned"}[min(e, Tuned)] }

// Up to these sizes, in slots, Automatic prefers the compact path for what else it tells.
const (
	smallGame       = 2_500_000
	smallStoredGame = 300_000 // the compact path's files hold the boards, and so are larger
	smallWholeTiers = 20_000
)

// smallWork is in bridges, of which the compact path takes some five million a second.
const smallWork = 20_000_000

// These send an automatic solve on to the compact path.
var (
	errSmall  = errors.New("the game is small enough for the compact path")
	errSparse = errors.New("the index is too large, though the start may reach little of it")
)

// typed is all of a game that depends on its board type.
type typed struct {
	rules      *adapter.Game
	codec      codec.Codec
	boardBytes uintptr
	indexed    func() *indexed.Game
	compact    func(iter.Seq[adapter.Position], compact.Config) (table, error)
}

func typedOf[B comparable](game games.Game[B], rules *adapter.Game) typed {
	return typed{
		rules: rules, codec: codec.Of(game), boardBytes: unsafe.Sizeof(*new(B)),
		indexed: func() *indexed.Game { return indexed.Of(game, rules) },
		compact: func(roots iter.Seq[adapter.Position], config compact.Config) (table, error) {
			t, err := compact.Solve(game, roots, config)
			if err != nil {
				return nil, err
			}
			return newCompactTable(t), nil
		},
	}
}

// label fills the solution's table with the engine that suits.
func (s *solution) label(game typed, o options, config compact.Config) (err error) {
	if o.engine != Compact {
		err := s.labelTuned(game, o, config)
		s.effort.Engine = Tuned.String()
		unsuited := errors.Is(err, indexed.ErrUnsuited) && o.engine == Automatic && o.delegate == nil
		if !unsuited && !errors.Is(err, errSmall) && !errors.Is(err, errSparse) {
			return err
		}
		config.Meter.Stage("finding islands", 0)
	}
	s.effort.Engine = Compact.String()
	if err := s.checkSize(game, config); err != nil {
		return err
	}
	s.table, err = game.compact(s.roots, config)
	return err
}

// checkSize refuses a game that says itself that it is too large for the compact path.
func (s *solution) checkSize(game typed, config compact.Config) error {
	fromOwnStart := s.rules.HasManyStarts()
	if start, ok := s.rules.Start(); ok && start == *s.start {
		fromOwnStart = true
	}
	room := compact.Room(config.Memory, game.boardBytes)
	if fromOwnStart && s.rules.LeastIslands(config.Symmetry) > uint64(room) {
		return compact.TooLarge(config.Memory, room)
	}
	return nil
}

func (s *solution) labelTuned(game typed, o options, config compact.Config) error {
	index := game.indexed()
	switch {
	case index == nil:
		return fmt.Errorf("%w: it has no index", indexed.ErrUnsuited)
	case config.Symmetry && !index.Folded:
		return fmt.Errorf("%w: its index does not fold symmetry", indexed.ErrUnsuited)
	}
	roots, small := iter.Seq[adapter.Position](s.roots), int64(smallGame)
	if o.archive != nil {
		small = smallStoredGame
	}
	if index.Whole != nil { // then the starts are too many to list, and need no listing
		roots, small = func(yield func(adapter.Position) bool) { _ = s.start == nil || yield(*s.start) }, smallWholeTiers
	}
	sample := index.Sample(s.start)
	if err := fitsHere(sample, o, config); err != nil {
		if o.engine == Automatic && index.Whole == nil {
			return errSparse
		}
		return err
	}
	solver, err := s.labeller(game, indexed.Task{Game: index, Roots: roots, LowestTrap: config.LowestTrap, Concurrent: s.rules.Concurrent}, o, config)
	if err != nil {
		return err
	}
	slots, err := solver.Reach(roots)
	if err != nil {
		return err
	}
	isSmall := slots <= small && s.compactWork(slots, sample, config.Symmetry) <= smallWork
	if isSmall && o.engine == Automatic {
		return errSmall
	}
	var archive indexed.Archive = o.archive
	if o.archive == nil {
		archive = &memoryArchive{sections: map[int]memorySection{}}
	}
	tiers, err := solver.Solve(archive)
	if err != nil {
		return err
	}
	t, err := indexed.Open(index, archive, tiers, s.cacheBytes)
	s.table = &tunedTable{Table: t, solution: s, tiers: tiers, withImages: index.Folded && !s.symmetricRoots(index, roots)}
	return err
}

func fitsHere(sample indexed.Sample, o options, config compact.Config) error {
	if o.delegate != nil {
		return nil
	}
	return sample.Fits(config.Memory, func(tier int) bool {
		if o.archive == nil {
			return false
		}
		_, _, solved := o.archive.Section(tier)
		return solved
	})
}

// compactWork is about what the compact path would take for the islands in so many slots.
// Even with symmetry it crosses every bridge of every image, to count the positions.
func (s *solution) compactWork(slots int64, sample indexed.Sample, symmetry bool) float64 {
	bridges := float64(slots) * sample.Images * sample.Moves
	if symmetry && s.start != nil && len(s.rules.Images(*s.start)) > 1 {
		// Finding a position's class takes all its images, more than once.
		return bridges * max(1, sample.Images*sample.Images/4)
	}
	return bridges
}

func (s *solution) labeller(game typed, task indexed.Task, o options, config compact.Config) (_ indexed.Labeller, err error) {
	if o.delegate == nil {
		return indexed.NewSolver(task.Game, indexed.Config{LowestTrap: task.LowestTrap, Workers: config.Workers, Memory: config.Memory, Meter: config.Meter}), nil
	}
	if task.Plan, err = json.Marshal(s.plan(game)); err != nil {
		return nil, err
	}
	return o.delegate(task)
}

// symmetricRoots reports whether the images of every root are islands anyway.
func (s *solution) symmetricRoots(index *indexed.Game, roots iter.Seq[adapter.Position]) bool {
	all := map[adapter.Position]bool{}
	for root := range roots {
		if tier, _ := index.Locate(root); !slices.Contains(index.Whole, tier) {
			all[root] = true
		}
	}
	for root := range all {
		if slices.ContainsFunc(s.rules.Images(root), func(image adapter.Position) bool { return !all[image] }) {
			return false
		}
	}
	return true
}
