package tuned

import (
	"encoding/binary"
	"errors"
	"math/bits"
)

// A tier is stored in runs of blockSlots slots, each as two blocks: its marks,
// and the codes of the marked slots as varints. They compress better apart.
const blockSlots = 1 << 16

// ErrMismatch reports stored labels that cannot be those of the game at hand.
var ErrMismatch = errors.New("the stored table does not fit this game")

func blocksOf(slots uint64) int { return int((slots + blockSlots - 1) / blockSlots) }

func block(codes []Code, n int) []Code {
	return codes[n*blockSlots : min((n+1)*blockSlots, len(codes))]
}

func (t *tierWork) save(counts *Counts) error {
	m := t.marks
	packed := make([][]byte, 2*blocksOf(m.slots))
	err := t.parallel(len(packed)/2, func(Walker, int) func(int) error {
		var marks, codes []byte
		return func(n int) error {
			marks, codes = marks[:0], codes[:0]
			words := blockSlots / 64 << m.shift
			for i := n * words; i < min((n+1)*words, len(m.bits)); i++ {
				marks = binary.LittleEndian.AppendUint64(marks, m.bits[i])
				for rest := m.slotBits(m.bits[i]); rest != 0; rest &= rest - 1 {
					codes = binary.AppendUvarint(codes, uint64(t.labels.codes[(64*i+bits.TrailingZeros64(rest))>>m.shift]))
				}
			}
			if len(codes) > 0 {
				packed[2*n], packed[2*n+1] = t.archive.Pack(marks), t.archive.Pack(codes)
			}
			return nil
		}
	})
	if err != nil {
		return err
	}
	note, err := binary.Append(nil, binary.LittleEndian, counts)
	if err != nil {
		return err
	}
	return t.archive.Put(m.tier, note, packed)
}

// readBlock fills in the codes of one run of slots, and returns its marks.
func readBlock(archive Archive, shift uint, tier, n int, codes []Code) (m marks, err error) {
	stored, err := archive.Block(tier, 2*n)
	if err != nil {
		return m, err
	}
	values, err := archive.Block(tier, 2*n+1)
	if err != nil {
		return m, err
	}
	m = marks{shift: shift, bits: make([]uint64, (len(codes)<<shift+63)/64)}
	if len(stored) != 8*len(m.bits) && len(stored) > 0 {
		return m, ErrMismatch
	}
	for i := range len(stored) / 8 {
		m.bits[i] = binary.LittleEndian.Uint64(stored[8*i:])
		for rest := m.slotBits(m.bits[i]); rest != 0; rest &= rest - 1 {
			slot := (64*i + bits.TrailingZeros64(rest)) >> shift
			code, size := binary.Uvarint(values)
			if size <= 0 || code == 0 || code >= none || slot >= len(codes) {
				return m, ErrMismatch
			}
			codes[slot], values = Code(code), values[size:]
		}
	}
	if len(values) > 0 {
		return m, ErrMismatch
	}
	return m, nil
}
