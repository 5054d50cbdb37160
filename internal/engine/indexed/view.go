package indexed

import "github.com/crab/crab/internal/gamekit/adapter"

// view is one worker's way to the marks or the codes of a tier that moves lead to.
// It has the runs that the worker has needed so far, so the inner loops take no lock.
type view[T Code | uint64] struct {
	tier  int
	slots uint64
	whole bool
	runs  [][]T
}

// noTier is the tier of a view that holds nothing.
const noTier = -1

func (v *view[T]) holds(link *adapter.Link) bool { return link.Tier == v.tier && link.Index < v.slots }

// views holds a worker's views by tier.
type views[T Code | uint64] map[int]*view[T]

// of gives the view for a move, which it checks.
func (all views[T]) of(s *Solver, w adapter.Walker, from int, link *adapter.Link) (*view[T], error) {
	if link.Tier < from {
		return nil, faultAt(w, "Tier", "falls on a move from here")
	}
	v := all[link.Tier]
	if v == nil {
		v = &view[T]{tier: link.Tier, slots: s.index.Slots(link.Tier), whole: s.index.IsWhole(link.Tier)}
		if err := s.task.CheckSize(v.tier); err != nil {
			return nil, err
		}
		runs := RunsOf(v.slots)
		if runs > 1<<10 {
			const sliceBytes = 24
			if err := s.Memory.Reserve(sliceBytes * int64(runs)); err != nil {
				return nil, err
			}
		}
		v.runs = make([][]T, runs)
		all[link.Tier] = v
	}
	if link.Index >= v.slots {
		return nil, faultAt(w, "Index", "is not below Slots after a move from here")
	}
	return v, nil
}
