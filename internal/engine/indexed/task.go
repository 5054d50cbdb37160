package indexed

import (
	"fmt"
	"iter"
	"slices"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Task is a job that this engine can take, here or on a cluster.
type Task struct {
	*engine.Job
	Index  *adapter.Index
	sample sample
}

func unsuited(reason string) error {
	return engine.Unsuited{Reason: fmt.Errorf("the tuned path cannot solve this game: %s", reason)}
}

var (
	errNoStartIndex = unsuited("a start has no index")
	errInnerMoves   = unsuited("a move stays within its tier, and the game has no Unmoves")
	errTooDeep      = unsuited("a label's index does not fit in two bytes")
)

// NewTask fails with [engine.Unsuited] if the game has no index that will do.
func NewTask(job *engine.Job) (*Task, error) {
	t := &Task{Job: job, Index: job.Game.Index()}
	switch {
	case t.Index == nil:
		return nil, unsuited("it has no index")
	case job.Symmetry && job.Game.Symmetric() && !t.Index.Folded:
		return nil, unsuited("its index does not fold symmetry")
	}
	t.sample = t.playAtRandom()
	return t, nil
}

// roots lists the starts of the forward pass. Those of whole tiers are too many to list, and need no listing.
func (t *Task) roots() iter.Seq[adapter.Position] {
	if t.Index.WholeTiers == nil {
		return engine.Roots(t.Game, t.Start)
	}
	if t.Start == nil {
		return slices.Values[[]adapter.Position](nil)
	}
	return t.Game.From(*t.Start).Starts()
}

// Table opens the tiers that were solved for the task.
func (t *Task) Table(archive engine.Archive, tiers []int) (engine.Table, error) {
	summary := engine.Summary{Engine: engine.Tuned, Symmetry: t.Symmetry, Tiers: tiers}
	summary.Totals.WithImages = t.Index.Folded && !t.hasSymmetricRoots()
	return Open(t.Job, archive, summary)
}

// hasSymmetricRoots reports whether the images of every root are islands anyway.
func (t *Task) hasSymmetricRoots() bool {
	isRoot := map[adapter.Position]bool{}
	for root := range t.roots() {
		if tier, _ := t.Index.Locate(root); !t.Index.IsWhole(tier) {
			isRoot[root] = true
		}
	}
	for root := range isRoot {
		if slices.ContainsFunc(t.Game.Images(root), func(image adapter.Position) bool { return !isRoot[image] }) {
			return false
		}
	}
	return true
}

// CheckSize refuses a tier that is beyond any machine.
func (t *Task) CheckSize(tier int) error {
	const maxSlots = 1 << 44
	if slots := t.Index.Slots(tier); slots > maxSlots {
		return limit.Errorf("tier %d has %d slots, which no memory holds", tier, slots)
	}
	return nil
}
