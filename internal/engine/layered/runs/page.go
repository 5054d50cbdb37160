package runs

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/crab/crab/internal/engine/bulk"
)

// PageKeys is the number of keys in each page of a run but the last. With its header, a page then
// nearly fills one of the sizes that Go allocates.
const PageKeys = 1000

// A Page holds keys word by word, each word in the fewest bytes that hold its distance from a low
// bound for the page. So any key can be read, and a sorted page searched, as it is.
//
// The bytes are, for each word, that bound and the size; then each word's column; then padding.
type Page []byte

const (
	headerBytes = 8 + 1
	// padding lets the last value be read as a whole word.
	padding = 8
)

// NewPage encodes at least one key, and at most PageKeys.
func NewPage(keys []uint64, words int, isSorted bool) Page {
	return encode(keys, words, isSorted, func(size int) Page { return make(Page, size) })
}

func encode(keys []uint64, words int, isSorted bool, allocate func(size int) Page) Page {
	n := len(keys) / words
	var small [4 * headerBytes]byte
	header, total := small[:0], 0
	for word := range words {
		low, span := keys[0], keys[len(keys)-words]-keys[0]
		if !isSorted || word > 0 {
			low, span = sharedBits(keys[word:], words)
		}
		size := (bits.Len64(span) + 7) / 8
		header = append(binary.LittleEndian.AppendUint64(header, low), byte(size))
		total += n * size
	}
	p := allocate(len(header) + total + padding)
	at := copy(p, header)
	for word := range words {
		low, size := p.header(word)
		putColumn(p[at:], keys[word:], words, low, size)
		at += n * size
	}
	return p
}

// sharedBits bounds some values by the bits that they all have, which is faster than to find the lowest.
func sharedBits(values []uint64, stride int) (low, span uint64) {
	first := values[0]
	for i := uint(0); i < uint(len(values)); i += uint(stride) {
		span |= values[i] ^ first
	}
	return first &^ span, span
}

func putColumn(column []byte, values []uint64, stride int, low uint64, size int) {
	at := 0
	for i := uint(0); i < uint(len(values)); i += uint(stride) {
		binary.LittleEndian.PutUint64(column[at:at+8:at+8], values[i]-low)
		at += size
	}
}

func (p Page) header(word int) (low uint64, size int) {
	return binary.LittleEndian.Uint64(p[word*headerBytes:]), int(p[word*headerBytes+8])
}

func maskOf(size int) uint64 { return 1<<(8*size) - 1 }

// view is a page with its shape.
type view struct {
	Page
	len, words int
}

// appendKeys appends those from one place up to another.
func (v view) appendKeys(buf []uint64, from, to int) []uint64 {
	start := len(buf)
	buf = slices.Grow(buf, (to-from)*v.words)[:start+(to-from)*v.words]
	keys := buf[start:]
	column := v.Page[v.words*headerBytes:]
	for word := range v.words {
		low, size := v.header(word)
		mask, at := maskOf(size), from*size
		for i := uint(word); i < uint(len(keys)); i += uint(v.words) {
			keys[i] = binary.LittleEndian.Uint64(column[at:at+8:at+8])&mask + low
			at += size
		}
		column = column[v.len*size:]
	}
	return buf
}

// value is for keys of one word.
func (p Page) value(i int) uint64 {
	low, size := p.header(0)
	return binary.LittleEndian.Uint64(p[headerBytes+i*size:])&maskOf(size) + low
}

// seek is how many keys of one word are below key. It guesses the place from the
// page's bounds, since each line of the processor's cache that it touches is a wait.
func (v view) seek(key uint64) int {
	low, size := v.header(0)
	column, mask := v.Page[headerBytes:], maskOf(size)
	valueAt := func(i int) uint64 { return binary.LittleEndian.Uint64(column[i*size:]) & mask }
	highest := valueAt(v.len - 1)
	if key <= low {
		return 0
	}
	if key -= low; key > highest {
		return v.len
	}
	// The answer lies above from, and not above to.
	from, to := 0, v.len-1
	guess := int(float64(key) / float64(highest) * float64(to))
	for step := 16; from < guess && guess < to; step *= 4 {
		if valueAt(guess) < key {
			from, guess = guess, guess+step
		} else {
			to, guess = guess, guess-step
		}
	}
	for span := to - from; span > 1; span -= span / 2 {
		from += span / 2 & -bulk.Count(valueAt(from+span/2) < key)
	}
	return from + 1
}

// search finds how many keys of a sorted page are below key, and whether the next is key.
func (v view) search(key []uint64) (below int, found bool) {
	if v.words == 1 {
		below = v.seek(key[0])
		return below, below < v.len && v.value(below) == key[0]
	}
	from, to := 0, v.len
	column := v.Page[v.words*headerBytes:]
	for word, want := range key {
		low, size := v.header(word)
		if want < low {
			return from, false
		}
		want -= low
		mask := maskOf(size)
		at := func(i int) uint64 { return binary.LittleEndian.Uint64(column[i*size:]) & mask }
		for end := to; from < end; {
			if middle := (from + end) / 2; at(middle) < want {
				from = middle + 1
			} else {
				end = middle
			}
		}
		if from == to || at(from) != want {
			return from, false
		}
		// The next word is in order among the keys that have this one.
		for start := from + 1; start < to && word+1 < len(key); {
			if middle := (start + to) / 2; at(middle) == want {
				start = middle + 1
			} else {
				to = middle
			}
		}
		column = column[v.len*size:]
	}
	return from, true
}
