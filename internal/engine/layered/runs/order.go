package runs

// This file sorts keys of any length, and tells where each has gone.
//
// It sorts records of one word: the highest bits in which the keys differ, above a key's number.
// Four rounds of a radix sort order those, and the few keys that share such a prefix are then sorted again.

import (
	"math/bits"
	"slices"

	"github.com/crab/crab/internal/engine/bulk"
)

// Orderer is one goroutine's scratch space for sorting.
type Orderer struct {
	// Sorted holds each key once, and Places where each of the given ones lies in that.
	Sorted []uint64
	Places []uint32

	keys           []uint64
	words          int
	records, spare []uint64
	starts         *[prefixDigits]digitCounts
}

const prefixDigits = 4

// Order sets Sorted and Places.
func (o *Orderer) Order(keys []uint64, words int) {
	n := len(keys) / words
	o.keys, o.words = keys, words
	o.records, o.spare = bulk.Resize(o.records, n), bulk.Resize(o.spare, n)
	for i := range o.records {
		o.records[i] = uint64(i)
	}
	o.sortFrom(o.records, 0)
	sorted, places := bulk.Resize(o.Sorted, len(keys)), bulk.Resize(o.Places, n)
	last := -1
	if words == 1 && n > 0 {
		before := ^keys[o.records[0]]
		for _, number := range o.records {
			key := keys[number]
			last += bulk.Count(key != before)
			sorted[last], places[number], before = key, uint32(last), key
		}
	} else {
		for _, number := range o.records {
			if key := o.key(number); last < 0 || !slices.Equal(key, sorted[last*words:][:words]) {
				last++
				copy(sorted[last*words:], key)
			}
			places[number] = uint32(last)
		}
	}
	o.Sorted, o.Places = sorted[:(last+1)*words], places
}

func (o *Orderer) key(number uint64) []uint64 { return o.keys[int(number)*o.words:][:o.words] }

// sortFrom sorts the numbers of keys that are equal before a word.
func (o *Orderer) sortFrom(numbers []uint64, word int) {
	const few = 20
	if len(numbers) <= few {
		o.insertionSort(numbers)
		return
	}
	words, column := uint64(o.words), o.keys[word:]
	differing, first := uint64(0), column[numbers[0]*words]
	for _, number := range numbers {
		differing |= column[number*words] ^ first
	}
	if differing == 0 {
		if word+1 < o.words {
			o.sortFrom(numbers, word+1)
		}
		return
	}
	numberBits := uint(bits.Len(uint(len(o.records)))) & 63
	isWhole := o.sortByPrefix(numbers, column, differing, numberBits)
	if isWhole && word+1 == o.words {
		for i := range numbers {
			numbers[i] &= 1<<numberBits - 1
		}
		return
	}
	for from := 0; from < len(numbers); {
		prefix, to := numbers[from]>>numberBits, from
		for ; to < len(numbers) && numbers[to]>>numberBits == prefix; to++ {
			numbers[to] &= 1<<numberBits - 1
		}
		if to-from > 1 {
			o.sortFrom(numbers[from:to], word)
		}
		from = to
	}
}

// sortByPrefix turns numbers into sorted records. It reports whether those hold all the bits that differ.
func (o *Orderer) sortByPrefix(records, column []uint64, differing uint64, numberBits uint) (isWhole bool) {
	digitBits := min(maxDigitBits, uint(bits.Len(uint(len(records)))), (64-numberBits)/prefixDigits) & 63
	mask := uint64(1<<digitBits-1) % (1 << maxDigitBits)
	dropped := uint(max(bits.Len64(differing)-prefixDigits*int(digitBits), bits.TrailingZeros64(differing))) & 63
	if o.starts == nil {
		o.starts = new([prefixDigits]digitCounts)
	}
	starts, words := o.starts, uint64(o.words)
	for digit := range starts {
		clear(starts[digit][:mask+1])
	}
	for i, number := range records {
		prefix := column[number*words] & differing >> dropped
		records[i] = prefix<<(numberBits&63) | number
		starts[0][prefix&mask]++
		prefix >>= digitBits
		starts[1][prefix&mask]++
		prefix >>= digitBits
		starts[2][prefix&mask]++
		starts[3][prefix>>digitBits&mask]++
	}
	from, to := records, o.spare[:len(records)]
	for digit := range uint(prefixDigits) {
		if differing>>dropped>>(digit*digitBits)&mask != 0 {
			scatter(from, to, &starts[digit], numberBits+digit*digitBits, mask)
			from, to = to, from
		}
	}
	copy(records, from)
	return differing>>dropped<<dropped == differing
}

func (o *Orderer) insertionSort(numbers []uint64) {
	keys := o.keys
	for i, number := range numbers {
		for ; o.words == 1 && i > 0 && keys[number] < keys[numbers[i-1]]; i-- {
			numbers[i] = numbers[i-1]
		}
		for ; o.words > 1 && i > 0 && isBelow(o.key(number), o.key(numbers[i-1])); i-- {
			numbers[i] = numbers[i-1]
		}
		numbers[i] = number
	}
}

func isBelow(a, b []uint64) bool {
	for word, value := range a {
		if value != b[word] {
			return value < b[word]
		}
	}
	return false
}
