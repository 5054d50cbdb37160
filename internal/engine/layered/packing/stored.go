package packing

import (
	"encoding/binary"
	"reflect"
	"slices"

	"github.com/crab/crab/internal/gamekit/codec"
)

// Bytes is the layout as a table stores it; see docs/file-format.md.
func (l *Layout) Bytes() (data []byte) {
	data = binary.AppendUvarint(data, uint64(len(l.fields)))
	for _, fields := range l.fields {
		data = binary.AppendUvarint(data, uint64(len(fields)))
		for _, f := range fields {
			for _, number := range append([]uint64{uint64(f.bits), f.base, uint64(len(f.alphabet))}, f.alphabet...) {
				data = binary.AppendUvarint(data, number)
			}
		}
	}
	return data
}

// Read undoes Bytes. It reports false if the layout cannot be one of this type.
func Read(data []byte, boardType reflect.Type, freeBits uint) (*Layout, bool) {
	l := emptyLayout(boardType, freeBits)
	r := &codec.Reader{Data: data}
	if r.Uint() != uint64(len(l.scalars)) {
		return nil, false
	}
	for i, s := range l.scalars {
		for places := r.Uint(); places > 0 && !r.Bad; places-- {
			l.fields[i] = append(l.fields[i], readField(r))
		}
		if r.Bad || s.kind != nil && len(l.fields[i]) != 1 {
			return nil, false
		}
	}
	return l.place(), len(r.Data) == 0
}

func readField(r *codec.Reader) field {
	bits, base, letters := r.Uint(), r.Uint(), r.Uint()
	if letters == 0 && bits <= 64 {
		return field{bits: uint(bits), base: base}
	}
	alphabet := make([]uint64, min(letters, maxAlphabet))
	for i := range alphabet {
		alphabet[i] = r.Uint()
	}
	if letters == 0 || !slices.IsSorted(alphabet) || slices.Max(alphabet)-alphabet[0] >= maxAlphabetSpan {
		r.Bad = true
		return field{}
	}
	return alphabetField(alphabet)
}
