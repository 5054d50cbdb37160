package adapter

import (
	"iter"
	"sync"

	"github.com/crab/crab/games"
)

func bindStarts[B comparable](g *Game, game games.Game[B], optional *Optional[B]) {
	defer guard("Starts")
	g.startBoard = func() Board { return game.Start() }
	g.start = sync.OnceValues(g.findUsualStart)
	if optional.MultiStarter == nil {
		return
	}
	if starts := optional.MultiStarter.Starts(); starts != nil {
		g.starts = func(yield func(Position) bool) {
			for board, mover := range starts {
				if !yield(Position{Board: board, Mover: mover}) {
					return
				}
			}
		}
	}
}

// findUsualStart takes the game's Start with White to move, unless Opens or Starts says otherwise.
func (g *Game) findUsualStart() (Position, bool) {
	defer guard("Start")
	usual := Position{Board: g.startBoard(), Mover: games.White}
	if g.general.Opener != nil {
		mover, ok := g.general.Opener.Opens()
		checkMover("Opens", mover)
		return Position{Board: usual.Board, Mover: mover}, ok
	}
	if g.starts == nil {
		return usual, true
	}
	var last Position
	listed := 0
	for last = range g.Starts() {
		if last == usual {
			return usual, true
		}
		listed++
	}
	return last, listed == 1
}

func checkMover(method string, mover games.Player) {
	if mover > games.Black {
		panic(&Fault{Method: method, Problem: badMoverProblem})
	}
}

// From is the same game with p as its only start.
func (g *Game) From(p Position) *Game {
	from := *g
	from.start = func() (Position, bool) { return p, true }
	from.starts = nil
	return &from
}

// Start is the usual start, if the game has one.
func (g *Game) Start() (Position, bool) { return g.start() }

// HasManyStarts reports whether the game lists its starts.
func (g *Game) HasManyStarts() bool { return g.starts != nil }

// FirstStart is the first of Starts, if there is any.
func (g *Game) FirstStart() (Position, bool) {
	for start := range g.Starts() {
		return start, true
	}
	return Position{}, false
}

// Starts lists the starts as the game does, or else gives the usual one.
func (g *Game) Starts() iter.Seq[Position] {
	return func(yield func(Position) bool) {
		if g.starts == nil {
			if start, ok := g.Start(); ok {
				yield(start)
			}
			return
		}
		inGame := true // a panic in the caller's loop is not the game's
		defer func() {
			if !inGame {
				return
			}
			if cause := recover(); cause != nil {
				panic(FaultOf(cause, "Starts", ""))
			}
		}()
		for start := range g.starts {
			checkMover("Starts", start.Mover)
			inGame = false
			if !yield(start) {
				return
			}
			inGame = true
		}
	}
}
