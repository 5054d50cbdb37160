package indexed

import (
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Endgames is the backend for questions about single positions of a [games.Endgame]. It labels
// the whole of each tier that the start leads to, which spares the forward pass, and keeps those
// tiers for later jobs. So unlike other backends it serves many, all of the same game.
type Endgames struct {
	solved engine.MemoryArchive
	task   *Task
}

// NewEndgames has no tier yet.
func NewEndgames() *Endgames { return &Endgames{solved: engine.MemoryArchive{}} }

// SlotsLacking is how many slots of these tiers are not labelled yet.
func (b *Endgames) SlotsLacking(index *adapter.Index, tiers []int) (lacking int64) {
	for _, tier := range tiers {
		if !isSolved(b.solved, tier) {
			lacking += int64(index.Slots(tier))
		}
	}
	return lacking
}

// Estimate implements [engine.Backend].
func (b *Endgames) Estimate(job *engine.Job) (_ engine.Size, err error) {
	b.task, err = NewTask(job)
	if err != nil {
		return engine.Size{}, err
	}
	index := b.task.Index
	index.WholeTiers = index.TiersFrom(*job.Start)
	if index.WholeTiers == nil {
		return engine.Size{}, errNoStartIndex
	}
	lacking := b.SlotsLacking(index, index.WholeTiers)
	// The tiers of earlier jobs give way, if there is not room for all.
	const bytesEach, workingBytes = 2, 64 << 20
	if job.Memory.Reserve(bytesEach*lacking+workingBytes) != nil {
		for tier := range b.solved {
			if !index.IsWhole(tier) {
				delete(b.solved, tier)
			}
		}
	}
	return engine.Size{Slots: lacking}, nil
}

// Label implements [engine.Backend].
func (b *Endgames) Label(job *engine.Job) (engine.Table, error) {
	return b.task.label(b.task.NewSolver(job.Config), b.solved)
}
