package dst

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/crab/crab/dst/internal/codec"
	"github.com/crab/crab/dst/internal/compact"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/play"
	"github.com/crab/crab/internal/tuned"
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

var errSmall = errors.New("the game is small enough for the compact path")

// typed is all of a game that depends on its board type.
type typed struct {
	rules   *play.Rules
	codec   codec.Codec
	indexed func() *tuned.Game
	compact func(iter.Seq[play.Position], compact.Config) (table, error)
}

func typedOf[B comparable](game games.Game[B], rules *play.Rules) typed {
	return typed{
		rules: rules, codec: codec.Of(game),
		indexed: func() *tuned.Game { return tuned.Of(game, rules) },
		compact: func(roots iter.Seq[play.Position], config compact.Config) (table, error) {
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
		if !errors.Is(err, errSmall) && (!errors.Is(err, tuned.ErrUnsuited) || o.engine == Tuned || o.delegate != nil) {
			return err
		}
		config.Meter.Stage("finding islands", 0)
	}
	s.effort.Engine = Compact.String()
	s.table, err = game.compact(s.roots, config)
	return err
}

func (s *solution) labelTuned(game typed, o options, config compact.Config) error {
	indexed := game.indexed()
	switch {
	case indexed == nil:
		return fmt.Errorf("%w: it has no index", tuned.ErrUnsuited)
	case config.Symmetry && !indexed.Folded:
		return fmt.Errorf("%w: its index does not fold symmetry", tuned.ErrUnsuited)
	}
	roots, small := iter.Seq[play.Position](s.roots), int64(smallGame)
	if o.archive != nil {
		small = smallStoredGame
	}
	if indexed.Whole != nil { // then the starts are too many to list, and need no listing
		roots, small = func(yield func(play.Position) bool) { _ = s.start == nil || yield(*s.start) }, smallWholeTiers
	}
	solver, err := s.labeller(game, tuned.Task{Game: indexed, Roots: roots, LowestTrap: config.LowestTrap, Concurrent: s.rules.Concurrent}, o, config)
	if err != nil {
		return err
	}
	slots, err := solver.Reach(roots)
	if err != nil {
		return err
	}
	if slots <= small && o.engine == Automatic {
		return errSmall
	}
	var archive tuned.Archive = o.archive
	if o.archive == nil {
		archive = &memoryArchive{sections: map[int]memorySection{}}
	}
	tiers, err := solver.Solve(archive)
	if err != nil {
		return err
	}
	t, err := tuned.Open(indexed, archive, tiers, s.cacheBytes)
	s.table = &tunedTable{Table: t, solution: s, tiers: tiers, withImages: indexed.Folded && !s.symmetricRoots(indexed, roots)}
	return err
}

func (s *solution) labeller(game typed, task tuned.Task, o options, config compact.Config) (_ tuned.Labeller, err error) {
	if o.delegate == nil {
		return tuned.NewSolver(task.Game, tuned.Config{LowestTrap: task.LowestTrap, Workers: config.Workers, Memory: config.Memory, Meter: config.Meter}), nil
	}
	if task.Plan, err = json.Marshal(s.plan(game)); err != nil {
		return nil, err
	}
	return o.delegate(task)
}

// symmetricRoots reports whether the images of every root are islands anyway.
func (s *solution) symmetricRoots(indexed *tuned.Game, roots iter.Seq[play.Position]) bool {
	all := map[play.Position]bool{}
	for root := range roots {
		if tier, _ := indexed.Locate(root); !slices.Contains(indexed.Whole, tier) {
			all[root] = true
		}
	}
	for root := range all {
		if slices.ContainsFunc(s.rules.Images(root), func(image play.Position) bool { return !all[image] }) {
			return false
		}
	}
	return true
}
