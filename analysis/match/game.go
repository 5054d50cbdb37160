package match

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// game is one game of a match.
type game struct {
	arena *arena
	// way is the positions so far, from the start on.
	way []analysis.Position
	// names is those of the first moves along the way, as far as anyone has asked.
	names []string
	record
}

// record is what is kept of a game. Its arrays are by seat: the first agent, then the second.
type record struct {
	// number counts from 1.
	number int
	result games.Result
	// repeated and cut mark the draws that are not the game's own.
	repeated, cut bool
	moves         [2]int
	mistakes      [2][]bridge
	forfeits      [2]*Forfeit
}

type bridge struct{ from, to analysis.Position }

// seatOf has the first agent play White in the odd games.
func (r *record) seatOf(side games.Player) int { return (r.number - 1 + int(side)) % 2 }

// playGame fails only if the match cannot go on.
func (a *arena) playGame(ctx context.Context, seats [2]*seat, number int) (_ record, err error) {
	defer adapter.Catch(&err)
	const drawingVisits = 3
	at := a.startOf(number)
	g := &game{arena: a, record: record{number: number}}
	randoms := [2]*rand.Rand{a.random(number, 0), a.random(number, 1)}
	visits := map[analysis.Position]int{}
	for ctx.Err() == nil {
		g.way = append(g.way, at)
		visits[at]++
		var next []analysis.Position
		if g.result, next = a.boxed.Bridges(at); g.result != games.Ongoing {
			return g.record, nil
		}
		g.repeated = visits[at] == drawingVisits
		g.cut = !g.repeated && len(g.way) > a.MaxPlies
		if g.repeated || g.cut {
			g.result = games.Draw
			return g.record, nil
		}
		s := g.seatOf(at.Mover)
		to, err := seats[s].move(ctx, Turn[dst.Board]{at, next, randoms[s], g, seats[s]})
		if f, ok := errors.AsType[*foul](err); ok && ctx.Err() == nil {
			g.forfeit(at, f)
			return g.record, nil
		}
		if err == nil {
			err = g.mark(bridge{at, to})
		}
		if err != nil && ctx.Err() == nil {
			return record{}, err
		}
		at = to
	}
	return record{}, context.Cause(ctx)
}

func (g *game) forfeit(at analysis.Position, f *foul) {
	g.result = at.Mover.Opponent().Wins()
	g.forfeits[g.seatOf(at.Mover)] = &Forfeit{
		Cause: f.cause, Times: 1, Game: g.number, Position: g.arena.boxed.Name(at), Stderr: f.stderr,
	}
}

// mark counts a move, and notes if it is a mistake.
func (g *game) mark(move bridge) error {
	s := g.seatOf(move.from.Mover)
	g.moves[s]++
	solution := g.arena.solution
	if solution == nil {
		return nil
	}
	before, err := solution.At(move.from.Board, move.from.Mover)
	if err != nil {
		return err
	}
	after, err := solution.At(move.to.Board, move.to.Mover)
	// No move is better than best play, so any change of the outcome is for the worse.
	if err == nil && after.Verdict.Result != before.Verdict.Result {
		g.mistakes[s] = append(g.mistakes[s], move)
	}
	return err
}

// history names every move so far, those of the opening first. It is never nil.
func (g *game) history() []string {
	more, _ := g.arena.boxed.LineNames(g.way[len(g.names):])
	g.names = append(g.names, more...)
	return append([]string{}, slices.Concat(g.arena.history, g.names)...)
}
