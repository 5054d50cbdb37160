package indexed

import (
	"fmt"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Link is a move, or a move taken back, by the slot at its other end.
type Link = games.SlotMove

// Walker calls a game for one goroutine. Each call is about the position that
// visit last found.
type Walker interface {
	// visit finds the position in a slot.
	visit(tier int, index uint64) (mover games.Player, used bool)
	// revisit is visit for a slot in use, where unmoves may follow and expand not.
	revisit(tier int, index uint64) games.Player
	// expand lists its moves, or gives the result. The list is good until the next call.
	expand() (games.Result, []Link)
	unmoves() []Link
	classSize() int
	// isStart asks about it or, with the other mover, about its twin.
	isStart(mover games.Player) bool
	name() string
}

// Game is an indexed game of any board type.
type Game struct {
	rules *adapter.Game
	// Folded is set if a slot stands for all the images of a position.
	Folded     bool
	reversible bool
	// shift is 1 if a slot stands for two twins, and so needs a mark for each mover.
	shift uint
	// Whole lists the tiers of which every used slot is an island.
	Whole []int

	slots  func(tier int) uint64
	walker func() Walker
	locate func(adapter.Position) (tier int, index uint64)
	at     func(tier int, index uint64) (adapter.Position, bool)
	swap   func(adapter.Board) adapter.Board
	start  func(adapter.Position) bool
}

// Of returns nil for a game with no index.
func Of[B comparable](game games.Game[B], rules *adapter.Game) *Game {
	w := walker[B]{game: game, rules: rules}
	if w.indexed, _ = game.(games.Indexed[B]); w.indexed == nil {
		return nil
	}
	w.tiered, _ = game.(games.Tiered[B])
	w.folded, _ = game.(games.Folded[B])
	w.blind, _ = game.(games.ColourBlind[B])
	w.exhaustive, _ = game.(games.Exhaustive[B])
	w.reversible, _ = game.(games.Reversible[B])
	w.keeper, _ = game.(games.TurnKeeper[B])
	w.router, _ = game.(games.Router[B])
	g := &Game{rules: rules, Folded: w.folded != nil, reversible: w.reversible != nil, slots: w.indexed.Slots}
	g.walker = func() Walker { return new(w) }
	g.locate = func(p adapter.Position) (int, uint64) {
		link := w.link(p.Board.(B), p.Mover)
		return link.Tier, link.Index
	}
	g.at = func(tier int, index uint64) (adapter.Position, bool) {
		board, mover, ok := w.indexed.AtIndex(tier, index)
		return adapter.Position{Board: board, Mover: mover}, ok
	}
	if w.blind != nil {
		g.shift, g.swap = 1, func(board adapter.Board) adapter.Board { return w.blind.SwapColours(board.(B)) }
	}
	if w.exhaustive != nil {
		defer guard("WholeTiers")
		g.Whole, g.start = w.exhaustive.WholeTiers(), func(p adapter.Position) bool { return w.exhaustive.IsStart(p.Board.(B), p.Mover) }
	}
	if player, ok := game.(games.SlotPlayer); ok {
		g.walker = func() Walker {
			bySlot := &slotWalker{play: player.SlotPlayer(), byBoard: new(w)}
			if reverser, ok := game.(games.SlotReverser); ok {
				bySlot.reverse = reverser.SlotReverser()
			}
			return bySlot
		}
	}
	return g
}

func guard(method string) {
	if cause := recover(); cause != nil {
		panic(adapter.FaultOf(cause, method, ""))
	}
}

// Locate finds a position's slot. The tier is below 0 if it has none.
func (g *Game) Locate(p adapter.Position) (tier int, index uint64) {
	defer guard("Tier or Index")
	return g.locate(p)
}

// Slots is the size of a tier.
func (g *Game) Slots(tier int) uint64 {
	defer guard("Slots")
	return g.slots(tier)
}

func (g *Game) isWhole(tier int) bool { return slices.Contains(g.Whole, tier) }

type walker[B comparable] struct {
	rules      *adapter.Game
	game       games.Game[B]
	indexed    games.Indexed[B]
	tiered     games.Tiered[B]
	folded     games.Folded[B]
	blind      games.ColourBlind[B]
	exhaustive games.Exhaustive[B]
	reversible games.Reversible[B]
	keeper     games.TurnKeeper[B]
	router     games.Router[B]

	board     B
	mover     games.Player
	boards    []B
	positions []games.Position[B]
	links     []Link
	_         [64]byte // keeps two workers' walkers off one cache line
}

func (w *walker[B]) visit(tier int, index uint64) (_ games.Player, used bool) {
	w.board, w.mover, used = w.indexed.AtIndex(tier, index)
	return w.mover, used
}

func (w *walker[B]) revisit(tier int, index uint64) games.Player {
	mover, _ := w.visit(tier, index)
	return mover
}

func (w *walker[B]) link(board B, mover games.Player) Link {
	link := Link{Again: mover == w.mover}
	if w.tiered != nil {
		link.Tier = w.tiered.Tier(board, mover)
	}
	if link.Tier >= 0 {
		link.Index = w.indexed.Index(board, mover)
	}
	return link
}

func (w *walker[B]) expand() (games.Result, []Link) {
	if result := w.game.Result(w.board, w.mover); result > games.Draw {
		panic(&adapter.Fault{Method: "Result", Position: w.name(), Problem: fmt.Sprintf("returned %d, which is no result", result)})
	} else if result != games.Ongoing {
		return result, nil
	}
	var links []Link
	if w.router != nil {
		links = w.linkAll(w.router.Routes(w.board, w.mover, w.positions[:0]))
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
func (w *walker[B]) moves() []Link {
	boards := w.game.Moves(w.board, w.mover, w.boards[:0])
	if len(boards) > cap(w.boards) || len(boards) > len(w.links) { // the game may own the list that it returned
		w.boards, w.links = make([]B, 0, 2*len(boards)+8), make([]Link, 2*len(boards)+8)
	}
	links := w.links[:len(boards)]
	for i := range boards {
		link, next := &links[i], w.mover.Opponent()
		if link.Again = w.keeper != nil && w.keeper.KeepsTurn(w.board, w.mover, boards[i]); link.Again {
			next = w.mover
		}
		if link.Tier = 0; w.tiered != nil {
			link.Tier = w.tiered.Tier(boards[i], next)
		}
		if link.Tier >= 0 {
			link.Index = w.indexed.Index(boards[i], next)
		}
	}
	return links
}

func (w *walker[B]) linkAll(positions []games.Position[B]) []Link {
	links := w.room(len(positions))
	for i := range positions {
		links[i] = w.link(positions[i].Board, positions[i].Mover)
	}
	return links
}

func (w *walker[B]) room(n int) []Link {
	if n > cap(w.positions) || n > len(w.links) {
		w.positions, w.links = make([]games.Position[B], 0, 2*n+8), make([]Link, 2*n+8)
	}
	return w.links[:n]
}

// unmoves does not fill in the tier, which is the position's own.
func (w *walker[B]) unmoves() []Link {
	positions := w.reversible.Unmoves(w.board, w.mover, w.positions[:0])
	links := w.room(len(positions))
	for i := range positions {
		p := &positions[i]
		links[i].Index, links[i].Again = w.indexed.Index(p.Board, p.Mover), p.Mover == w.mover
	}
	return links
}

func (w *walker[B]) classSize() int {
	if w.folded == nil {
		return 1
	}
	return w.folded.ClassSize(w.board)
}

func (w *walker[B]) isStart(mover games.Player) bool {
	if mover == w.mover {
		return w.exhaustive.IsStart(w.board, mover)
	}
	return w.exhaustive.IsStart(w.blind.SwapColours(w.board), mover)
}

func (w *walker[B]) name() (name string) {
	defer func() { _ = recover() }() // then the position goes unnamed
	return w.rules.Name(adapter.Position{Board: w.board, Mover: w.mover})
}
