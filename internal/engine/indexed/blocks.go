package indexed

import (
	"encoding/binary"
	"errors"
	"math/bits"
)

// BlockSlots is the length of a run. A tier is stored in runs, each as two blocks:
// its marks, and the codes of the marked slots as varints. They compress better apart.
const BlockSlots = 1 << 16

// ErrMismatch reports stored labels that cannot be those of the game at hand.
var ErrMismatch = errors.New("the stored table does not fit this game")

// BlocksOf is the number of runs in a tier of this size.
func BlocksOf(slots uint64) int { return int((slots + BlockSlots - 1) / BlockSlots) }

func block(codes []Code, n int) []Code {
	return codes[n*BlockSlots : min((n+1)*BlockSlots, len(codes))]
}

// pack makes the two blocks of each run. Those of a run with no island are nil.
func (t *tierWork) pack(pack func([]byte) []byte) ([][]byte, error) {
	m := t.marks
	packed := make([][]byte, 2*BlocksOf(m.slots))
	return packed, t.parallel(len(packed)/2, func(int) func(int) error {
		var marks, values []byte
		return func(n int) error {
			words, codes := m.block(n), block(t.codes, n)
			marks, values = appendWords(marks[:0], words), values[:0]
			for i, word := range words {
				for rest := m.slotBits(word); rest != 0; rest &= rest - 1 {
					values = binary.AppendUvarint(values, uint64(codes[(64*i+bits.TrailingZeros64(rest))>>m.shift]))
				}
			}
			if len(values) > 0 {
				packed[2*n], packed[2*n+1] = pack(marks), pack(values)
			}
			return nil
		}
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

// readBlock fills in the codes of one run of slots, and returns its marks.
func readBlock(archive Blocks, shift uint, tier, n int, codes []Code) (m marks, err error) {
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
