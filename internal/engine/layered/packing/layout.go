// Package packing turns boards into short keys and back, with no help from the game.
//
// A board is a list of scalars. A [Layout] gives each only the bits that its values need, as a
// [Learner] has seen them: [5][5]int with three values a cell takes 50 bits. A board that does
// not fit is shown to a learner, which makes a wider layout.
//
// Keys compare as their boards do, scalar by scalar, under every layout. So widening keeps a sorted
// list sorted, and the lowest of a board's images stays the lowest. A board costs a step for each scalar.
package packing

import (
	"iter"
	"reflect"
	"slices"
	"unsafe"

	"github.com/crab/crab/internal/gamekit/adapter"
)

// Layout says where each scalar of a board lies in a key. It never changes.
type Layout struct {
	// Words is the length of a key. The first word counts most.
	Words int

	// freeBits is how many of the lowest bits of the last word are left to the caller.
	freeBits  uint
	boardType reflect.Type
	scalars   []scalar
	// fields has those of each scalar.
	fields [][]field
}

// place fills the words from the last field up. No field lies in two.
func (l *Layout) place() *Layout {
	l.Words = 1
	used := l.freeBits
	for _, fields := range slices.Backward(l.fields) {
		for i := range slices.Backward(fields) {
			f := &fields[i]
			if used+f.bits > 64 {
				l.Words++
				used = 0
			}
			f.word, f.shift = l.Words, used
			used += f.bits
		}
	}
	for _, fields := range l.fields {
		for i := range fields {
			fields[i].word = l.Words - fields[i].word
		}
	}
	return l
}

// tileBoards is the most boards that are gone over at once, field by field.
const tileBoards = 256

// tile is a few boards, which stay in the processor's nearest cache.
type tile struct {
	column
	from, to int
}

func (t tile) of(s scalar) column { return column{unsafe.Add(t.first, s.offset), t.stride} }

func (l *Layout) tiles(boards adapter.Array) iter.Seq[tile] {
	const tileBytes = 16 << 10
	size := l.boardType.Size()
	step := int(min(tileBytes/max(size, 1)+1, tileBoards))
	return func(yield func(tile) bool) {
		for from := 0; from < boards.Len; from += step {
			first := unsafe.Add(boards.First, uintptr(from)*size)
			if !yield(tile{column{first, size}, from, min(from+step, boards.Len)}) {
				return
			}
		}
	}
}

// Packer is scratch space for one goroutine.
type Packer struct {
	values [tileBoards]uint64
	texts  [tileBoards][]byte
}

// Pack fills keys, and reports whether all the boards fit.
func (p *Packer) Pack(l *Layout, boards adapter.Array, keys []uint64) bool {
	for t := range l.tiles(boards) {
		tileKeys := keys[t.from*l.Words : t.to*l.Words]
		clear(tileKeys)
		for i, s := range l.scalars {
			if !p.packScalar(s, t, l.fields[i], tileKeys, l.Words) {
				return false
			}
		}
	}
	return true
}

func (p *Packer) packScalar(s scalar, t tile, fields []field, keys []uint64, words int) bool {
	if s.kind != nil && s.kind.pack != nil && fields[0].alphabet == nil {
		return s.kind.pack(t.of(s), &fields[0], keys, words)
	}
	values := p.values[:t.to-t.from]
	for place := range fields {
		s.read(t.of(s), place, values)
		if !fields[place].put(values, keys, words) {
			return false
		}
	}
	return s.places(t.of(s), len(values)) <= len(fields)
}

// Unpack undoes Pack.
func (p *Packer) Unpack(l *Layout, keys []uint64, boards adapter.Array) {
	for t := range l.tiles(boards) {
		tileKeys, values := keys[t.from*l.Words:], p.values[:t.to-t.from]
		for i, s := range l.scalars {
			if s.kind == nil {
				p.unpackStrings(t, s, l.fields[i], tileKeys, l.Words)
				continue
			}
			l.fields[i][0].get(tileKeys, l.Words, values)
			s.kind.write(t.of(s), values)
		}
	}
}

func (p *Packer) unpackStrings(t tile, s scalar, fields []field, keys []uint64, words int) {
	values := p.values[:t.to-t.from]
	for place := range fields {
		fields[place].get(keys, words, values)
		for i, value := range values {
			if value > 0 {
				p.texts[i] = append(p.texts[i], byte(value-1))
			}
		}
	}
	for i := range values {
		*element[string](t.of(s), i) = string(p.texts[i])
		p.texts[i] = p.texts[i][:0]
	}
}

// Convert appends keys as a wider layout has them. It keeps their free bits.
func (p *Packer) Convert(buf []uint64, keys []uint64, from, wider *Layout) []uint64 {
	for tileKeys := range slices.Chunk(keys, tileBoards*from.Words) {
		values := p.values[:len(tileKeys)/from.Words]
		start := len(buf)
		buf = append(buf, make([]uint64, len(values)*wider.Words)...)
		converted := buf[start:]
		for i, fields := range wider.fields {
			for place := range fields {
				clear(values) // a string ends where its fields do
				if place < len(from.fields[i]) {
					from.fields[i][place].get(tileKeys, from.Words, values)
				}
				fields[place].put(values, converted, wider.Words)
			}
		}
		for i := range values {
			converted[(i+1)*wider.Words-1] |= tileKeys[(i+1)*from.Words-1] & (1<<from.freeBits - 1)
		}
	}
	return buf
}
