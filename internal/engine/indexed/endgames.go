package indexed

import (
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Endgames keeps whole tiers of one game, so that questions about single positions share them.
type Endgames struct{ solved engine.MemoryArchive }

// NewEndgames has no tier yet.
func NewEndgames() Endgames { return Endgames{engine.MemoryArchive{}} }

// SlotsLacking is how many slots of these tiers are not labelled yet.
func (e Endgames) SlotsLacking(index *adapter.Index, tiers []int) (lacking int64) {
	for _, tier := range tiers {
		if !isSolved(e.solved, tier) {
			lacking += int64(index.Slots(tier))
		}
	}
	return lacking
}

// Backend labels the whole of these tiers, which must hold the start and all that they lead to.
// Its table is good until the next one is made.
func (e Endgames) Backend(tiers []int) engine.Backend { return &endgame{Endgames: e, tiers: tiers} }

type endgame struct {
	Endgames
	tiers []int
	task  *Task
}

func (b *endgame) Estimate(job *engine.Job) (_ engine.Size, err error) {
	b.task, err = NewTask(job)
	if err != nil {
		return engine.Size{}, err
	}
	index := b.task.Index
	index.WholeTiers = b.tiers
	lacking := b.SlotsLacking(index, b.tiers)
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

func (b *endgame) Label(job *engine.Job) (engine.Table, error) {
	return b.task.label(b.task.NewSolver(job.Config), b.solved)
}
