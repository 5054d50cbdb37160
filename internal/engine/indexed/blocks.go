package indexed

// This file is how a tier is stored: in runs of slots, each as two blocks. The first is its marks,
// and the second the codes of the marked slots as varints. They compress better apart.

import (
	"encoding/binary"

	"github.com/crab/crab/internal/engine"
)

// RunSlots is the length of a run.
const RunSlots = 1 << 16

// RunsOf is the number of runs in a tier of this size.
func RunsOf(slots uint64) int { return int((slots + RunSlots - 1) / RunSlots) }

// slotsInRun is less than RunSlots only for the last run of a tier.
func slotsInRun(tierSlots uint64, run int) uint64 {
	return min(RunSlots, tierSlots-uint64(run)*RunSlots)
}

func runOf(codes []Code, run int) []Code {
	return codes[run*RunSlots : min((run+1)*RunSlots, len(codes))]
}

// pack makes the two blocks of each run. Those of a run with no island are nil.
func (t *tierWork) pack(pack func([]byte) []byte) ([][]byte, error) {
	m := t.marks
	packed := make([][]byte, 2*RunsOf(m.slots))
	scratch := make([][]byte, len(t.walkers))
	return packed, t.parallel(len(packed)/2, func(worker, run int) error {
		words, codes := m.run(run), runOf(t.codes, run)
		data := appendWords(scratch[worker][:0], words)
		marksEnd := len(data)
		for i, word := range words {
			for rest := m.slotBits(word); rest != 0; rest &= rest - 1 {
				data = binary.AppendUvarint(data, uint64(codes[m.lowestSlot(i, rest)]))
			}
		}
		if len(data) > marksEnd {
			packed[2*run] = pack(data[:marksEnd])
			packed[2*run+1] = pack(data[marksEnd:])
		}
		scratch[worker] = data
		return nil
	})
}

func appendWords(data []byte, words []uint64) []byte {
	for _, word := range words {
		data = binary.LittleEndian.AppendUint64(data, word)
	}
	return data
}

// Blocks gives the blocks of solved tiers, as they were before they were packed.
type Blocks interface {
	Block(tier, n int) ([]byte, error)
}

// readRun fills in the codes of one run, and returns its marks.
func readRun(blocks Blocks, shift uint, run Run, codes []Code) ([]uint64, error) {
	stored, err := blocks.Block(run.Tier, 2*run.Number)
	if err != nil {
		return nil, err
	}
	values, err := blocks.Block(run.Tier, 2*run.Number+1)
	if err != nil {
		return nil, err
	}
	m := marks{shift: shift, bits: make([]uint64, wordsFor(uint64(len(codes)), shift))}
	if len(stored) != 8*len(m.bits) && len(stored) > 0 {
		return nil, engine.ErrMismatch
	}
	for i := range len(stored) / 8 {
		m.bits[i] = binary.LittleEndian.Uint64(stored[8*i:])
		for rest := m.slotBits(m.bits[i]); rest != 0; rest &= rest - 1 {
			slot := m.lowestSlot(i, rest)
			code, size := binary.Uvarint(values)
			if size <= 0 || code == 0 || code >= none || slot >= uint64(len(codes)) {
				return nil, engine.ErrMismatch
			}
			codes[slot] = Code(code)
			values = values[size:]
		}
	}
	if len(values) > 0 {
		return nil, engine.ErrMismatch
	}
	return m.bits, nil
}
