package packing

import (
	"math"
	"math/bits"
	"slices"
)

// field gives the values of one scalar their codes, in the same order.
type field struct {
	// A code has so many bits. It is the value less base, or with an alphabet its place in that.
	bits     uint
	base     uint64
	alphabet []uint64
	// codes holds the code of each value from base on, or noCode. It is nil without an alphabet.
	codes []uint8
	// The code lies in this word of a key, so many bits up.
	word  int
	shift uint
}

const (
	// An alphabet is for a few values that lie apart, such as '.', 'o' and 'x'.
	maxAlphabet     = 16
	maxAlphabetSpan = 1024
	noCode          = math.MaxUint8
)

func alphabetField(alphabet []uint64) field {
	f := field{bits: uint(bits.Len(uint(len(alphabet) - 1))), base: alphabet[0], alphabet: alphabet}
	f.codes = slices.Repeat([]uint8{noCode}, int(alphabet[len(alphabet)-1]-f.base)+2) // the last is for all above
	for code, value := range alphabet {
		f.codes[value-f.base] = uint8(code)
	}
	return f
}

func (f *field) maxCode() uint64 { return 1<<f.bits - 1 }

// put adds the code of each value to its key, and reports whether all have one.
func (f *field) put(values, keys []uint64, words int) bool {
	var all uint64
	for i, value := range values {
		code := value - f.base
		if f.codes != nil {
			code = uint64(f.codes[min(code, uint64(len(f.codes)-1))])
		}
		all |= code
		keys[i*words+f.word] |= code << (f.shift & 63)
	}
	return all>>f.bits == 0
}

// get undoes put.
func (f *field) get(keys []uint64, words int, values []uint64) {
	keys = keys[f.word:]
	shift, mask, base := f.shift&63, f.maxCode(), f.base
	if f.alphabet == nil {
		for i := range values {
			values[i] = keys[i*words]>>shift&mask + base
		}
		return
	}
	for i := range values {
		values[i] = f.alphabet[min(keys[i*words]>>shift&mask, uint64(len(f.alphabet)-1))]
	}
}

// valueSet is the values that a field must hold. What it becomes does not depend on the order in which they come.
type valueSet struct {
	low, high uint64
	// few lists them in order, until they are too many for an alphabet. It is empty before the first.
	few    []uint64
	isMany bool
}

// values is all that the field can hold.
func (f *field) values() valueSet {
	if f.alphabet != nil {
		return valueSet{low: f.base, high: slices.Max(f.alphabet), few: slices.Clone(f.alphabet)}
	}
	set := valueSet{low: f.base, high: f.base + f.maxCode(), isMany: f.maxCode() >= maxAlphabet}
	for code := uint64(0); !set.isMany && code <= f.maxCode(); code++ {
		set.few = append(set.few, f.base+code)
	}
	return set
}

func (s *valueSet) add(value uint64) {
	if !s.isMany {
		at, found := slices.BinarySearch(s.few, value)
		if found {
			return
		}
		s.few = slices.Insert(s.few, at, value)
		s.low, s.high = s.few[0], s.few[len(s.few)-1]
		s.isMany = len(s.few) > maxAlphabet
	}
	s.low, s.high = min(s.low, value), max(s.high, value)
}

// field is the narrowest for the set. Its spare codes are for lower values if those have been falling.
func (s *valueSet) field(isFalling bool) field {
	span := s.high - s.low
	f := field{bits: uint(bits.Len64(span))}
	if !s.isMany && len(s.few) > 0 && span < maxAlphabetSpan {
		if sparse := alphabetField(slices.Clone(s.few)); sparse.bits < f.bits {
			return sparse
		}
	}
	// The codes must not wrap round, or they would lose the order.
	f.base = min(s.low, math.MaxUint64-f.maxCode())
	if isFalling {
		f.base = s.high - min(s.high, f.maxCode())
	}
	return f
}
