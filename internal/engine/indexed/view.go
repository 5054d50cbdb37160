package indexed

import "github.com/crab/crab/internal/base/limit"

// view is one worker's way to a tier that moves lead to. It has the blocks that
// the worker has needed so far, so the inner loops take no lock.
type view[T Code | uint64] struct {
	tier   int
	slots  uint64
	whole  bool
	blocks [][]T
}

// views holds a worker's views by tier.
type views[T Code | uint64] map[int]*view[T]

const mostSlots = 1 << 44

// CheckSize refuses a tier that is beyond any machine.
func (g *Game) CheckSize(tier int) error {
	if slots := g.Slots(tier); slots > mostSlots {
		return limit.Errorf("tier %d has %d slots, which no memory holds", tier, slots)
	}
	return nil
}

// of gives the view for a move, which it checks.
func (all views[T]) of(s *Solver, w Walker, from int, link *Link) (*view[T], error) {
	if link.Tier < from {
		return nil, fault(w, "Tier", "falls on a move from here")
	}
	v := all[link.Tier]
	if v == nil {
		v = &view[T]{tier: link.Tier, slots: s.game.Slots(link.Tier), whole: s.game.isWhole(link.Tier)}
		if err := s.game.CheckSize(v.tier); err != nil {
			return nil, err
		}
		if blocks := BlocksOf(v.slots); blocks > 1<<10 {
			if err := s.Memory.Reserve(24 * int64(blocks)); err != nil {
				return nil, err
			}
		}
		v.blocks, all[link.Tier] = make([][]T, BlocksOf(v.slots)), v
	}
	if link.Index >= v.slots {
		return nil, fault(w, "Index", "is not below Slots after a move from here")
	}
	return v, nil
}
