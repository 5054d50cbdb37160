package play

import (
	"iter"
	"sync"

	"github.com/crab/crab/games"
)

func bindStarts[B comparable](r *Rules, game games.Game[B]) {
	defer r.guard("Starts", nil)
	r.start = sync.OnceValues(func() (Position, bool) {
		defer r.guard("Start", nil)
		return r.findUsualStart(game.Start())
	})
	multi, ok := game.(games.MultiStarter[B])
	if !ok {
		return
	}
	if starts := multi.Starts(); starts != nil {
		r.starts = func(yield func(Position) bool) {
			for board, mover := range starts {
				if !yield(Position{Board: board, Mover: mover}) {
					return
				}
			}
		}
	}
}

func (r *Rules) findUsualStart(board Board) (Position, bool) {
	if opener, ok := r.Game.(games.Opener); ok {
		mover, ok := opener.Opens()
		checkMover("Opens", mover)
		return Position{Board: board, Mover: mover}, ok
	}
	usual := Position{Board: board, Mover: games.White}
	if r.starts == nil {
		return usual, true
	}
	var last Position
	listed := 0
	for last = range r.Starts() {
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
func (r *Rules) Start() (Position, bool) { return r.start() }

// HasManyStarts reports whether the game lists its starts.
func (r *Rules) HasManyStarts() bool { return r.starts != nil }

// Starts lists the starts as the game does, or else gives the usual one.
func (r *Rules) Starts() iter.Seq[Position] {
	return func(yield func(Position) bool) {
		if r.starts == nil {
			if start, ok := r.Start(); ok {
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
		for start := range r.starts {
			checkMover("Starts", start.Mover)
			if inGame = false; !yield(start) {
				return
			}
			inGame = true
		}
	}
}
