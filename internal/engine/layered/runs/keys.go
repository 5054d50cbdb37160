package runs

// This file works on plain lists of keys. A list is one array, in which each key takes the
// same number of words, and its first word counts most. Keys of one word have loops of their own.

import (
	"math/bits"
	"slices"

	"github.com/crab/crab/internal/engine/bulk"
)

// sortWords sorts keys of one word and drops the repeats. It needs a spare list as long, and the
// result lies in one of the two. It is a radix sort that passes over the bits in which no keys differ.
// It is stable, and leaves some of the lowest bits in the order in which they come.
func sortWords(keys, spare []uint64, inOrder uint) (sorted, other []uint64) {
	const few = 256
	if len(keys) <= few {
		slices.Sort(keys)
		return slices.Compact(keys), spare
	}
	spare = spare[:len(keys)]
	var differing uint64
	for _, key := range keys {
		differing |= key ^ keys[0]
	}
	differing = differing >> inOrder << inOrder
	const mask = 1<<maxDigitBits - 1
	for differing != 0 {
		shift := uint(bits.TrailingZeros64(differing)) & 63
		differing &^= mask << shift
		var counts digitCounts
		for _, key := range keys {
			counts[key>>shift&mask]++
		}
		scatter(keys, spare, &counts, shift, mask)
		keys, spare = spare, keys
	}
	kept, before := 1, keys[0]
	for _, key := range keys[1:] {
		keys[kept] = key
		kept += bulk.Count(key != before)
		before = key
	}
	return keys[:kept], spare
}

const maxDigitBits = 11

// digitCounts has how many keys have each value of a digit.
type digitCounts [1 << maxDigitBits]uint32

// scatter is one round of a radix sort. It spoils the counts.
func scatter(keys, to []uint64, counts *digitCounts, shift uint, mask uint64) {
	mask &= 1<<maxDigitBits - 1
	var start uint32
	for digit, count := range counts[:mask+1] {
		counts[digit] = start
		start += count
	}
	for _, key := range keys {
		digit := key >> (shift & 63) & mask
		place := counts[digit]
		counts[digit] = place + 1
		to[place] = key
	}
}

// union appends the keys of two sorted lists in order, each once. There must be room for both.
func union(buf, a, b []uint64, words int) []uint64 {
	out := buf[len(buf) : len(buf)+len(a)+len(b)]
	i, j, n := 0, 0, 0
	for words == 1 && i < len(a) && j < len(b) {
		x, y := a[i], b[j]
		out[n] = min(x, y)
		i += bulk.Count(x <= y)
		j += bulk.Count(y <= x)
		n++
	}
	for i < len(a) && j < len(b) {
		x, y := a[i:i+words], b[j:j+words]
		order := slices.Compare(x, y)
		if order > 0 {
			x = y
		}
		n += copy(out[n:], x)
		i += words * bulk.Count(order <= 0)
		j += words * bulk.Count(order >= 0)
	}
	n += copy(out[n:], a[i:])
	n += copy(out[n:], b[j:])
	return buf[:len(buf)+n]
}

// countBelow is how many keys of a sorted list are below key.
func countBelow(keys, key []uint64) int {
	words := len(key)
	from, to := 0, len(keys)/words
	for from < to {
		if middle := (from + to) / 2; isBelow(keys[middle*words:][:words], key) {
			from = middle + 1
		} else {
			to = middle
		}
	}
	return from
}

// Weights sums up a set of keys by how many bits each has set, and by its lowest. Two sets whose
// weights have no bit in common share no key. That tells apart the layers of a game in which each move adds a piece.
type Weights uint64

// AllWeights is for keys of which nothing is known.
const AllWeights = ^Weights(0)

// WeightsOf sums up a list.
func WeightsOf(keys []uint64, words int) (weights Weights) {
	if words == 1 {
		for _, key := range keys {
			weights |= 1 << ((2*bits.OnesCount64(key) + int(key&1)) & 63)
		}
		return weights
	}
	ones, word := 0, 0
	for _, value := range keys {
		ones += bits.OnesCount64(value)
		word++
		if word == words {
			weights |= 1 << ((2*ones + int(value&1)) & 63)
			ones, word = 0, 0
		}
	}
	return weights
}
