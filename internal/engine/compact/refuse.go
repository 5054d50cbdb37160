package compact

// This file refuses a game that cannot fit, before the memory is full.

import (
	"math"
	"math/rand/v2"
	"slices"
	"unsafe"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/compact/forecast"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// forecastAt is the number of islands at which a solve asks whether it can finish. A smaller game is spared that.
const forecastAt = 1 << 16

// room is the most islands that fit.
type room struct {
	islands int64
	// other names the backend that is ready to take over, if they are its.
	other string
}

// roomFor allows that each island here takes at least its board, its cell and its slot.
func roomFor(boardBytes uintptr, memory *limit.Memory, trial *engine.Trial) room {
	own := memory.Limit() / int64(boardBytes+4+8)
	if !trial.KnowsRoom() {
		return room{islands: own}
	}
	return room{max(own, trial.Room()), trial.RoomName}
}

// tooLarge gives the room to two figures.
func (r room) tooLarge(memory *limit.Memory) error {
	scale := math.Pow(10, math.Floor(math.Log10(float64(max(r.islands, 10))))-1)
	islands := words.Number(r.islands - r.islands%int64(scale))
	if r.other != "" {
		return limit.Errorf("it has more than %s islands, which is too many for %s", islands, r.other)
	}
	return limit.Errorf("it has more than %s islands, which the memory limit of %s cannot hold",
		islands, words.Bytes(memory.Limit()))
}

// checkDeclaredSize asks a [games.Sized] game, which speaks of its own starts only.
func checkDeclaredSize(job *engine.Job, boardBytes uintptr) error {
	usual, hasUsual := job.Game.Start()
	if !job.Game.HasManyStarts() && (!hasUsual || usual != *job.Start) {
		return nil
	}
	least := job.Game.LeastIslands(job.Folds().Images)
	if job.FoldColours && job.Trial != nil {
		least /= 2
	}
	if least <= uint64(roomFor(boardBytes, job.Memory, nil).islands) {
		return nil
	}
	if r := roomFor(boardBytes, job.Memory, job.Trial); least > uint64(r.islands) {
		return r.tooLarge(job.Memory)
	}
	return nil
}

// checkForecast fails if random play from the islands that are known shows that the rest cannot fit.
func (t *Table[B]) checkForecast() error {
	crowds := make([]forecast.Walks, min(t.Workers, 8))
	for i := range crowds {
		crowds[i] = &walks[B]{table: t, stepper: t.stepper.Fork(), random: rand.New(rand.NewPCG(1, uint64(i)))}
	}
	r := roomFor(unsafe.Sizeof(*new(B)), t.Memory, t.trial)
	if t.FoldColours && r.other != "" { // the walks tell twins apart
		r.islands *= 2
	}
	least, err := forecast.LeastPositions(crowds, float64(r.islands))
	if err == nil && least >= float64(r.islands) {
		t.refused = true
		return r.tooLarge(t.Memory)
	}
	return err
}

// walks implements [forecast.Walks].
type walks[B comparable] struct {
	table    *Table[B]
	stepper  *adapter.Stepper[B]
	random   *rand.Rand
	at, next []games.Position[B]
	hashes   []uint64
	_        adapter.CacheLine
}

func (w *walks[B]) Restart(n int) {
	w.at = w.at[:0]
	for range n {
		w.at = append(w.at, w.table.position(w.random.Uint32N(w.table.Len())))
	}
}

func (w *walks[B]) Step(see func([]uint64)) (moves int, err error) {
	defer w.stepper.Catch(&err)
	unfinished := w.at[:0]
	for _, p := range w.at {
		if err := w.table.Meter.Err(); err != nil {
			return moves, err
		}
		_, w.next = w.stepper.Expand(p, w.next[:0])
		if len(w.next) == 0 {
			continue
		}
		moves += len(w.next)
		chosen := w.random.IntN(len(w.next))
		unfinished = append(unfinished, w.next[chosen])
		if see != nil {
			see(w.hashesFrom(chosen))
		}
	}
	w.at = unfinished
	return moves, nil
}

// hashesFrom hashes a few of the successors, from this one on.
func (w *walks[B]) hashesFrom(first int) []uint64 {
	w.hashes = w.hashes[:0]
	for i := range min(len(w.next), forecast.MaxSeen) {
		p := w.next[(first+i)%len(w.next)]
		w.hashes = append(w.hashes, w.table.boardHash(w.stepper, p)+uint64(p.Mover))
	}
	slices.Sort(w.hashes)
	return slices.Compact(w.hashes)
}
