package adapter

import "github.com/crab/crab/games"

// slotWalker walks a [games.SlotPlayer], and makes a board only where it must.
type slotWalker struct {
	play func(tier int, index uint64, at *games.SlotPlay)
	// reverse is nil unless the game is a [games.SlotReverser].
	reverse func(tier int, index uint64, at *games.SlotPlay)
	byBoard Walker

	tier  int
	index uint64
	at    games.SlotPlay
	// hasPlay says that at is of this slot, and hasBoard that byBoard is.
	hasPlay, hasBoard bool
	_                 CacheLine
}

// withSlotPlay puts the game's faster way in front of a walker, if it has one.
func withSlotPlay(byBoard Walker, optional General) Walker {
	if optional.SlotPlayer == nil {
		return byBoard
	}
	w := &slotWalker{play: optional.SlotPlayer.SlotPlayer(), byBoard: byBoard}
	if optional.SlotReverser != nil {
		w.reverse = optional.SlotReverser.SlotReverser()
	}
	return w
}

func (w *slotWalker) Visit(tier int, index uint64) (games.Player, bool) {
	w.tier, w.index = tier, index
	w.hasPlay, w.hasBoard = true, false
	w.play(tier, index, &w.at)
	return w.at.Mover, !w.at.Unused
}

func (w *slotWalker) Revisit(tier int, index uint64) games.Player {
	w.tier, w.index = tier, index
	w.hasPlay, w.hasBoard = w.reverse != nil, w.reverse == nil
	if w.hasBoard {
		return w.byBoard.Revisit(tier, index)
	}
	w.reverse(tier, index, &w.at)
	return w.at.Mover
}

func (w *slotWalker) Expand() (games.Result, []Link) {
	if w.at.Result == games.Ongoing && len(w.at.Moves) == 0 {
		return w.at.Mover.Opponent().Wins(), nil
	}
	return w.at.Result, w.at.Moves
}

func (w *slotWalker) Unmoves() []Link {
	if w.hasPlay {
		return w.at.Moves
	}
	return w.byBoard.Unmoves()
}

func (w *slotWalker) ClassSize() int {
	if w.hasPlay {
		return w.at.ClassSize
	}
	return w.byBoard.ClassSize()
}

func (w *slotWalker) IsStart(mover games.Player) bool { return w.withBoard().IsStart(mover) }

func (w *slotWalker) Name() string {
	defer func() { _ = recover() }() // then the position goes unnamed
	return w.withBoard().Name()
}

func (w *slotWalker) withBoard() Walker {
	if !w.hasBoard {
		w.byBoard.Visit(w.tier, w.index)
		w.hasBoard = true
	}
	return w.byBoard
}
