package tuned

import "github.com/crab/crab/games"

// slotWalker walks a games.SlotPlayer, and makes a board only where it must.
type slotWalker struct {
	play    func(tier int, index uint64, at *games.SlotPlay)
	byBoard Walker
	tier    int
	index   uint64
	at      games.SlotPlay
	_       [64]byte // keeps two workers' walkers off one cache line
}

func (w *slotWalker) visit(tier int, index uint64) (games.Player, bool) {
	w.tier, w.index = tier, index
	w.play(tier, index, &w.at)
	return w.at.Mover, true
}

func (w *slotWalker) expand() (games.Result, []Link) {
	if w.at.Result == games.Ongoing && len(w.at.Moves) == 0 {
		return w.at.Mover.Opponent().Wins(), nil
	}
	return w.at.Result, w.at.Moves
}

func (w *slotWalker) board() Walker {
	w.byBoard.visit(w.tier, w.index)
	return w.byBoard
}

func (w *slotWalker) classSize() int                  { return w.at.ClassSize }
func (w *slotWalker) unmoves() []Link                 { return w.board().unmoves() }
func (w *slotWalker) isStart(mover games.Player) bool { return w.board().isStart(mover) }

func (w *slotWalker) name() string {
	defer func() { _ = recover() }() // then the position goes unnamed
	return w.board().name()
}
