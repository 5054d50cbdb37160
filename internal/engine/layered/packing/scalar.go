package packing

// This file reads and writes the scalars of a board where they lie in memory.
// Each is seen as an unsigned number, in an order that does not depend on any layout.

import (
	"math"
	"math/bits"
	"reflect"
	"unsafe"
)

// scalar is a number, a boolean or a string, somewhere in a board.
type scalar struct {
	offset uintptr
	// kind is nil for a string.
	kind *kind
}

// column is one scalar of each board in an array.
type column struct {
	first  unsafe.Pointer
	stride uintptr
}

func element[T any](c column, i int) *T { return (*T)(unsafe.Add(c.first, uintptr(i)*c.stride)) }

// kind handles the columns of one type.
type kind struct {
	read, write func(c column, values []uint64)
	// Only integers have these: read with field.put, and field.get with write, for a whole row.
	pack   func(c column, r *row, keys []uint64, words int) bool
	unpack func(c column, r *row, keys []uint64, words int)
	size   uintptr
}

const signBit = 1 << 63

type integer interface {
	int8 | int16 | int32 | int64 | int | uint8 | uint16 | uint32 | uint64 | uint | uintptr
}

// packColumn returns all the bits that the codes have. Inlined, it would run short of registers.
//
//go:noinline
func packColumn[T integer](c column, base uint64, shift uint, keys []uint64, words int) (all uint64) {
	var offset uintptr
	for i := uint(0); i < uint(len(keys)); i += uint(words) {
		code := uint64(*(*T)(unsafe.Add(c.first, offset))) - base
		all |= code
		keys[i] |= code << (shift & 63)
		offset += c.stride
	}
	return all
}

func integerKind[T integer]() *kind {
	var bias uint64 // puts negative numbers first
	if ^T(0) < 0 {
		bias = signBit
	}
	return &kind{
		read: func(c column, values []uint64) {
			for i := range values {
				values[i] = uint64(*element[T](c, i)) + bias
			}
		},
		write: func(c column, values []uint64) {
			for i, value := range values {
				*element[T](c, i) = T(value - bias)
			}
		},
		pack: func(c column, r *row, keys []uint64, words int) bool {
			var all uint64
			for i := range r.len {
				cells := column{unsafe.Add(c.first, uintptr(i)*unsafe.Sizeof(T(0))), c.stride}
				all |= packColumn[T](cells, r.base-bias, r.shift+uint(r.len-1-i)*r.bits, keys[r.word:], words)
			}
			return all>>r.bits == 0
		},
		unpack: func(c column, r *row, keys []uint64, words int) {
			base, bits, shift, mask := r.base-bias, r.bits&63, r.shift&63, r.maxCode()
			for i, at := 0, r.word; at < len(keys); i, at = i+1, at+words {
				codes, values := keys[at]>>shift, unsafe.Slice(element[T](c, i), r.len)
				for j := len(values) - 1; j >= 0; j-- {
					values[j] = T(codes&mask + base)
					codes >>= bits
				}
			}
		},
		size: unsafe.Sizeof(T(0)),
	}
}

// floatKind goes by the bits of a float64. Those are reversed, as round numbers differ only in the highest.
func floatKind[T float32 | float64]() *kind {
	return &kind{
		read: func(c column, values []uint64) {
			for i := range values {
				x := float64(*element[T](c, i)) + 0 // adding 0 makes -0 into 0, which it equals
				values[i] = bits.Reverse64(math.Float64bits(x))
			}
		},
		write: func(c column, values []uint64) {
			for i, value := range values {
				*element[T](c, i) = T(math.Float64frombits(bits.Reverse64(value)))
			}
		},
	}
}

var kinds = map[reflect.Kind]*kind{
	reflect.Int8: integerKind[int8](), reflect.Uint8: integerKind[uint8](),
	reflect.Int16: integerKind[int16](), reflect.Uint16: integerKind[uint16](),
	reflect.Int32: integerKind[int32](), reflect.Uint32: integerKind[uint32](),
	reflect.Int64: integerKind[int64](), reflect.Uint64: integerKind[uint64](),
	reflect.Int: integerKind[int](), reflect.Uint: integerKind[uint](),
	reflect.Bool: integerKind[uint8](), reflect.Uintptr: integerKind[uintptr](),
	reflect.Float32: floatKind[float32](), reflect.Float64: floatKind[float64](),
}

// appendScalars lists the scalars of a type in order. It skips blank fields, as == does.
func appendScalars(list []scalar, t reflect.Type, offset uintptr) []scalar {
	switch t.Kind() {
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			list = appendScalars(list, t.Elem(), offset+i*t.Elem().Size())
		}
		return list
	case reflect.Struct:
		for member := range t.Fields() {
			if member.Name != "_" {
				list = appendScalars(list, member.Type, offset+member.Offset)
			}
		}
		return list
	case reflect.Complex64:
		return appendScalars(list, reflect.TypeFor[[2]float32](), offset)
	case reflect.Complex128:
		return appendScalars(list, reflect.TypeFor[[2]float64](), offset)
	}
	return append(list, scalar{offset, kinds[t.Kind()]})
}

// read gives the values of one of the scalar's fields. A number has one field. A string
// has one for each place, whose value is the byte there plus 1, or 0 past the end.
func (s scalar) read(c column, place int, values []uint64) {
	if s.kind != nil {
		s.kind.read(c, values)
		return
	}
	for i := range values {
		values[i] = 0
		if text := *element[string](c, i); place < len(text) {
			values[i] = uint64(text[place]) + 1
		}
	}
}

// places is how many fields the first n values of a column need.
func (s scalar) places(c column, n int) (places int) {
	if s.kind != nil {
		return 1
	}
	for i := range n {
		places = max(places, len(*element[string](c, i)))
	}
	return places
}
