package adapter

import (
	"iter"
	"sync"

	"github.com/crab/crab/games"
)

func bindStarts[B comparable](g *Game, game games.Game[B]) {
	defer g.guard("Starts", nil)
	g.start = sync.OnceValues(func() (Position, bool) {
		defer g.guard("Start", nil)
		return g.findUsualStart(game.Start())
	})
	multi, ok := game.(games.MultiStarter[B])
	if !ok {
		return
	}
	if starts := multi.Starts(); starts != nil {
		g.starts = func(yield func(Position) bool) {
			for board, mover := range starts {
				if !yield(Position{Board: board, Mover: mover}) {
					return
				}
			}
		}
	}
}

func (g *Game) findUsualStart(board Board) (Position, bool) {
	if opener, ok := g.Typed.(games.Opener); ok {
		mover, ok := opener.Opens()
		checkMover("Opens", mover)
		return Position{Board: board, Mover: mover}, ok
	}
	usual := Position{Board: board, Mover: games.White}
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
		panic(&Fault{Method: method, Problem: "gave the turn to neither White nor Black"})
	}
}

// Start is the usual start, if the game has one.
func (g *Game) Start() (Position, bool) { return g.start() }

// HasManyStarts reports whether the game lists its starts.
func (g *Game) HasManyStarts() bool { return g.starts != nil }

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
			if inGame = false; !yield(start) {
				return
			}
			inGame = true
		}
	}
}
