// Package analysis puts any game and its solvers behind one handle with no
// type parameter. The catalogue, the commands and the reports work with it, and
// a list of handles can hold games of different board types.
package analysis

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/store"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Position is a position of any game.
type Position = games.Position[dst.Board]

// Game is a game of any board type.
type Game struct {
	// Name is what outputs call the game, such as "mnk:cols=4,rows=3,k=3".
	Name string
	// Warnings holds likely slips in the game, or in the file that it was read from.
	Warnings []string
	// Source is the content of that file, which a stored table keeps.
	Source []byte
	// Audit, if set, has the last word on every solve, before its table is
	// stored. It gets the solution or the failure, and returns the error to report.
	Audit func(ctx context.Context, solved *Analysis, failure error) error

	table *store.File
	rules *adapter.Game
	solve func(ctx context.Context, from *Position, opts []dst.Option) (*Analysis, error)
	perft func(ctx context.Context, from Position, depth int) (uint64, error)
	prove proveFunc
	ahead lookAhead
	lines lineGame
}

// Of makes the handle of a game. With no name, it takes the game's title.
func Of[B comparable](name string, game games.Game[B]) (*Game, error) {
	rules, err := adapter.New(game)
	if err != nil {
		return nil, err
	}
	g := &Game{Name: cmp.Or(name, rules.Description.Title), rules: rules}
	for _, miss := range rules.NearMisses() {
		g.Warnings = append(g.Warnings, miss.String())
	}
	g.solve = func(ctx context.Context, from *Position, opts []dst.Option) (*Analysis, error) {
		var solution *dst.Solution[B]
		var err error
		if from == nil {
			solution, err = dst.Solve(ctx, game, opts...)
		} else {
			solution, err = dst.SolveFrom(ctx, game, adapter.Unbox[B](*from), opts...)
		}
		if err != nil {
			return nil, err
		}
		a := Solved(solution)
		a.Name = g.Name
		return a, nil
	}
	g.perft = func(ctx context.Context, from Position, depth int) (uint64, error) {
		return adapter.Perft(ctx, game, adapter.Unbox[B](from), depth)
	}
	g.ahead = lookAheadOf(game)
	g.prove = proverOf(game)
	g.lines = lineGameOf(game)
	return g, nil
}

// Description is the game's, with the name of its type if it has no title.
func (g *Game) Description() games.Description { return g.rules.Description }

// Position reads a position and plays a list of moves from it. An empty text is
// the position that the list names, as PGN can, or else the usual start.
func (g *Game) Position(ctx context.Context, text, moves string) (p Position, err error) {
	defer adapter.Catch(&err)
	record, err := g.rules.ReadRecord(ctx, moves)
	if err != nil {
		return p, err
	}
	if strings.TrimSpace(text) == "" && record.Start != nil {
		p = *record.Start
	} else if p, err = g.startAt(ctx, text); err != nil {
		return p, err
	}
	line, err := g.rules.Replay(p, record)
	if len(line) > 0 {
		p = line[len(line)-1]
	}
	return p, err
}

func (g *Game) startAt(ctx context.Context, text string) (Position, error) {
	if strings.TrimSpace(text) == "" && g.table != nil {
		text = g.table.Origin.Position
	}
	if strings.TrimSpace(text) != "" {
		return g.rules.Parse(ctx, text, g.rules.Starts())
	}
	if start, ok := g.rules.Start(); ok {
		return start, nil
	}
	return Position{}, dst.ErrNoStart
}

// Play makes a list of moves, such as "b2 a1", and returns the position after each.
func (g *Game) Play(from Position, moves string) ([]Position, error) {
	if err := g.rules.Check(from); err != nil {
		return nil, err
	}
	return g.rules.Play(from, moves)
}

// PositionName is the position in the game's notation.
func (g *Game) PositionName(p Position) (name string, err error) {
	defer adapter.Catch(&err)
	if err := g.rules.Check(p); err != nil {
		return "", err
	}
	return g.rules.Name(p), nil
}

// Solve is [dst.Solve].
func (g *Game) Solve(ctx context.Context, opts ...dst.Option) (*Analysis, error) {
	return g.solveOrOpen(ctx, nil, opts)
}

// SolveFrom is [dst.SolveFrom].
func (g *Game) SolveFrom(ctx context.Context, start Position, opts ...dst.Option) (*Analysis, error) {
	if err := g.rules.Check(start); err != nil {
		return nil, err
	}
	return g.solveOrOpen(ctx, &start, opts)
}

// Perft counts the move paths of exactly depth plies. Two moves to one board
// count as two, and a game that ends sooner counts as none, but see [games.PerftConvention].
func (g *Game) Perft(ctx context.Context, from Position, depth int) (uint64, error) {
	if depth < 0 {
		return 0, fmt.Errorf("the depth cannot be %d", depth)
	}
	if err := cmp.Or(g.rules.Check(from), adapter.Refuse(g.rules.NearMisses())); err != nil {
		return 0, err
	}
	return g.perft(ctx, from, depth)
}
