package packing

import (
	"iter"
	"slices"
	"unsafe"

	"github.com/crab/crab/internal/gamekit/adapter"
)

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
		for i := range l.rows {
			if r := &l.rows[i]; !r.first.kind.pack(t.of(r.first), r, tileKeys, l.Words) {
				return false
			}
		}
		for _, i := range l.others {
			if !p.packScalar(l.scalars[i], t, l.fields[i], tileKeys, l.Words) {
				return false
			}
		}
	}
	return true
}

func (p *Packer) packScalar(s scalar, t tile, fields []field, keys []uint64, words int) bool {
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
		tileKeys, values := keys[t.from*l.Words:t.to*l.Words], p.values[:t.to-t.from]
		for i := range l.rows {
			r := &l.rows[i]
			r.first.kind.unpack(t.of(r.first), r, tileKeys, l.Words)
		}
		for _, i := range l.others {
			s := l.scalars[i]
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
