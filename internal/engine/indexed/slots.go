package indexed

import "github.com/crab/crab/games"

// slotWalker walks a games.SlotPlayer, and makes a board only where it must.
type slotWalker struct {
	play func(tier int, index uint64, at *games.SlotPlay)
	// reverse is nil unless the game is a games.SlotReverser.
	reverse func(tier int, index uint64, at *games.SlotPlay)
	byBoard Walker
	tier    int
	index   uint64
	at      games.SlotPlay
	// played and placed say which of at and byBoard hold the slot.
	played, placed bool
	_              [64]byte // keeps two workers' walkers off one cache line
}

func (w *slotWalker) visit(tier int, index uint64) (games.Player, bool) {
	w.tier, w.index, w.played, w.placed = tier, index, true, false
	w.play(tier, index, &w.at)
	return w.at.Mover, !w.at.Unused
}

func (w *slotWalker) revisit(tier int, index uint64) games.Player {
	w.tier, w.index, w.played, w.placed = tier, index, w.reverse != nil, w.reverse == nil
	if w.placed {
		return w.byBoard.revisit(tier, index)
	}
	w.reverse(tier, index, &w.at)
	return w.at.Mover
}

func (w *slotWalker) expand() (games.Result, []Link) {
	if w.at.Result == games.Ongoing && len(w.at.Moves) == 0 {
		return w.at.Mover.Opponent().Wins(), nil
	}
	return w.at.Result, w.at.Moves
}

func (w *slotWalker) board() Walker {
	if !w.placed {
		w.byBoard.visit(w.tier, w.index)
		w.placed = true
	}
	return w.byBoard
}

func (w *slotWalker) classSize() int {
	if w.played {
		return w.at.ClassSize
	}
	return w.byBoard.classSize()
}

func (w *slotWalker) unmoves() []Link {
	if w.played {
		return w.at.Moves
	}
	return w.byBoard.unmoves()
}

func (w *slotWalker) isStart(mover games.Player) bool { return w.board().isStart(mover) }

func (w *slotWalker) name() string {
	defer func() { _ = recover() }() // then the position goes unnamed
	return w.board().name()
}
