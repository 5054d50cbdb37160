package analysis

import (
	"context"
	"math/bits"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// lineGame is the part of package rules that needs no solution.
type lineGame struct {
	emptyCells func(Position) (int, error)
	derive     func(ctx context.Context, maxRules int) (*rules.List, error)
}

func lineGameOf[B comparable](game games.Game[B]) lineGame {
	return lineGame{
		emptyCells: func(p Position) (int, error) {
			board, err := rules.BoardOf(game)
			if err != nil {
				return 0, err
			}
			board.Signs = game.(rules.LineGame[B]).Marks(p.Board.(B))
			return bits.OnesCount64(board.Empty()), nil
		},
		derive: func(ctx context.Context, maxRules int) (*rules.List, error) { return rules.Derive(ctx, game, maxRules) },
	}
}

// EmptyCells counts those of a position in a [rules.LineGame]. For any other
// game its error wraps [rules.ErrNoLines].
func (g *Game) EmptyCells(p Position) (_ int, err error) {
	defer adapter.Catch(&err)
	if err := g.rules.Check(p); err != nil {
		return 0, err
	}
	return g.lines.emptyCells(p)
}

// DeriveRules is [rules.Derive], as a study with no check.
func (g *Game) DeriveRules(ctx context.Context, maxRules int) (*rules.Study, error) {
	list, err := g.lines.derive(ctx, maxRules)
	if err != nil {
		return nil, err
	}
	return &rules.Study{Title: g.Description().Title, List: *list}, nil
}

type examiner struct {
	lineGame
	examine func(context.Context, rules.Options) (*rules.Study, error)
}

func examinerOf[B comparable](solution *dst.Solution[B]) examiner {
	return examiner{lineGameOf(solution.Game()), func(ctx context.Context, opts rules.Options) (*rules.Study, error) {
		return rules.Examine(ctx, solution, opts)
	}}
}

// Rules is [rules.Examine].
func (a *Analysis) Rules(ctx context.Context, opts rules.Options) (*rules.Study, error) {
	return a.rules.examine(ctx, opts)
}

// HasLines reports whether [Analysis.Rules] takes the game.
func (a *Analysis) HasLines() bool {
	start, err := a.Start()
	if err == nil {
		_, err = a.rules.emptyCells(start.Position)
	}
	return err == nil
}
