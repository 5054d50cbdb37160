package adapter

import (
	"fmt"

	"github.com/crab/crab/games"
)

// Link is a move, or a move taken back, by the slot at its other end.
type Link = games.SlotMove

// Walker calls an indexed game for one goroutine, which must recover its panics.
// Each call is about the position that was visited last. A list is good until the next call.
type Walker interface {
	// Visit finds the position in a slot.
	Visit(tier int, index uint64) (mover games.Player, used bool)
	// Revisit is Visit for a slot in use, where Unmoves may follow and Expand not.
	Revisit(tier int, index uint64) games.Player
	// Expand lists the moves, or gives the result.
	Expand() (games.Result, []Link)
	// Unmoves lists the moves that lead here within the tier. It does not fill in their Tier.
	Unmoves() []Link
	// ClassSize is the number of positions that the slot stands for, twins aside.
	ClassSize() int
	// IsStart asks about the position or, with the other mover, about its twin.
	IsStart(mover games.Player) bool
	// Name is empty if the game cannot name the position.
	Name() string
}

// CacheLine, as the last field of a struct, keeps two workers' copies off one line of the processor's cache.
type CacheLine [64]byte

// boardWalker makes the board of each slot, and calls the game's ordinary methods.
type boardWalker[B comparable] struct {
	boxed *Game
	game  games.Game[B]
	Optional[B]

	board B
	mover games.Player
	// These are scratch space. The game may return a list of its own, so that is never kept in their place.
	boards    []B
	positions []games.Position[B]
	links     []Link
	_         CacheLine
}

func (w *boardWalker[B]) Visit(tier int, index uint64) (_ games.Player, used bool) {
	w.board, w.mover, used = w.Indexed.AtIndex(tier, index)
	return w.mover, used
}

func (w *boardWalker[B]) Revisit(tier int, index uint64) games.Player {
	mover, _ := w.Visit(tier, index)
	return mover
}

func (w *boardWalker[B]) Expand() (games.Result, []Link) {
	result := w.game.Result(w.board, w.mover)
	if result > games.Draw {
		problem := fmt.Sprintf("returned %d, which is no result", result)
		panic(&Fault{Method: "Result", Position: w.Name(), Problem: problem})
	}
	if result != games.Ongoing {
		return result, nil
	}
	var links []Link
	if w.Router != nil {
		links = w.routes()
	} else {
		links = w.moves()
	}
	if len(links) == 0 {
		return w.mover.Opponent().Wins(), nil
	}
	return games.Ongoing, links
}

// moves is the inner loop of a solve. It fills each link where it lies, since
// copying one that was just written in parts stalls the processor.
func (w *boardWalker[B]) moves() []Link {
	boards := w.game.Moves(w.board, w.mover, w.boards[:0])
	links := w.makeRoom(len(boards))
	for i := range boards {
		link := &links[i]
		next := w.mover.Opponent()
		link.Again = w.TurnKeeper != nil && w.TurnKeeper.KeepsTurn(w.board, w.mover, boards[i])
		if link.Again {
			next = w.mover
		}
		link.Tier = 0
		if w.Tiered != nil {
			link.Tier = w.Tiered.Tier(boards[i], next)
		}
		if link.Tier >= 0 {
			link.Index = w.Indexed.Index(boards[i], next)
		}
	}
	return links
}

func (w *boardWalker[B]) routes() []Link {
	positions := w.Router.Routes(w.board, w.mover, w.positions[:0])
	links := w.makeRoom(len(positions))
	for i := range positions {
		links[i] = w.link(positions[i].Board, positions[i].Mover)
	}
	return links
}

func (w *boardWalker[B]) link(board B, mover games.Player) Link {
	link := Link{Again: mover == w.mover}
	if w.Tiered != nil {
		link.Tier = w.Tiered.Tier(board, mover)
	}
	if link.Tier >= 0 {
		link.Index = w.Indexed.Index(board, mover)
	}
	return link
}

// makeRoom returns n links, and sees that the game's next list of that length needs no allocation.
func (w *boardWalker[B]) makeRoom(n int) []Link {
	if n > len(w.links) {
		w.grow(2*n + 8)
	}
	return w.links[:n]
}

func (w *boardWalker[B]) grow(size int) {
	w.boards = make([]B, 0, size)
	w.positions = make([]games.Position[B], 0, size)
	w.links = make([]Link, size)
}

func (w *boardWalker[B]) Unmoves() []Link {
	positions := w.Reversible.Unmoves(w.board, w.mover, w.positions[:0])
	links := w.makeRoom(len(positions))
	for i := range positions {
		p := &positions[i]
		links[i].Index = w.Indexed.Index(p.Board, p.Mover)
		links[i].Again = p.Mover == w.mover
	}
	return links
}

func (w *boardWalker[B]) ClassSize() int {
	if w.Folded == nil {
		return 1
	}
	return w.Folded.ClassSize(w.board)
}

func (w *boardWalker[B]) IsStart(mover games.Player) bool {
	board := w.board
	if mover != w.mover {
		board = w.ColourBlind.SwapColours(board)
	}
	return w.Exhaustive.IsStart(board, mover)
}

func (w *boardWalker[B]) Name() string {
	defer func() { _ = recover() }() // then the position goes unnamed
	return w.boxed.Name(Position{Board: w.board, Mover: w.mover})
}
