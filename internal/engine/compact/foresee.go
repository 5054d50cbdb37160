package compact

import (
	"hash/maphash"
	"math"
	"math/rand/v2"
	"slices"
	"unsafe"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/engine/compact/forecast"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// foreseeAt is the number of islands at which a solve asks whether it can finish. A smaller game is spared that.
const foreseeAt = 1 << 16

// Room is the most islands that fit. Each takes at least its board, its cell and its slot.
func Room(memory *limit.Memory, boardBytes uintptr) int64 {
	return memory.Limit() / int64(boardBytes+4+8)
}

// TooLarge refuses a game that surely has more islands than there is room for.
func TooLarge(memory *limit.Memory, room int64) error {
	scale := math.Pow(10, math.Floor(math.Log10(float64(max(room, 10))))-1)
	return limit.Errorf("it has more than %s islands, which the memory limit of %s cannot hold",
		words.Number(room-room%int64(scale)), words.Bytes(memory.Limit()))
}

// foresee fails if random play from the islands that are known shows that the rest cannot fit.
func (t *Table[B]) foresee() error {
	crowds := make([]forecast.Walks, min(t.Workers, 8))
	for i := range crowds {
		crowds[i] = &walks[B]{t: t, stepper: adapter.NewStepper(t.game), random: rand.New(rand.NewPCG(1, uint64(i)))}
	}
	room := Room(t.Memory, unsafe.Sizeof(*new(B)))
	least, err := forecast.LeastPositions(crowds, float64(room))
	if err == nil && least >= float64(room) {
		t.hopeless = true
		return TooLarge(t.Memory, room)
	}
	return err
}

// walks implements [forecast.Walks].
type walks[B comparable] struct {
	t        *Table[B]
	stepper  *adapter.Stepper[B]
	random   *rand.Rand
	at, next []games.Position[B]
	hashes   []uint64
	_        [64]byte // keeps two crowds off one cache line
}

func (w *walks[B]) Restart(n int) {
	w.at = w.at[:0]
	for range n {
		w.at = append(w.at, w.t.Position(w.random.Uint32N(w.t.Len())))
	}
}

func (w *walks[B]) Step(see func([]uint64)) (moves int, err error) {
	defer w.stepper.Catch(&err)
	going := w.at[:0]
	for _, p := range w.at {
		if err := w.t.Meter.Err(); err != nil {
			return moves, err
		}
		_, w.next = w.stepper.Expand(p, w.next[:0])
		if len(w.next) == 0 {
			continue
		}
		moves += len(w.next)
		chosen := w.random.IntN(len(w.next))
		going = append(going, w.next[chosen])
		if see != nil {
			see(w.hashesFrom(chosen))
		}
	}
	w.at = going
	return moves, nil
}

func (w *walks[B]) hashesFrom(first int) []uint64 {
	w.hashes = w.hashes[:0]
	for i := range min(len(w.next), forecast.MaxSeen) {
		p := w.next[(first+i)%len(w.next)]
		hash := maphash.Comparable(w.t.seed, p.Board)
		if w.t.Symmetry {
			for _, image := range w.stepper.Images(p) {
				hash = min(hash, maphash.Comparable(w.t.seed, image))
			}
		}
		w.hashes = append(w.hashes, hash+uint64(p.Mover))
	}
	slices.Sort(w.hashes)
	return slices.Compact(w.hashes)
}
