// Package codec turns a board into bytes and back, field by field, the same on every machine.
// It also reads the varints of a stored table.
package codec

import (
	"encoding/binary"
	"errors"
	"math"
	"reflect"
	"unsafe"
)

// Decode undoes Append, for a board of this type.
func Decode(data []byte, boardType reflect.Type) (any, error) {
	board := reflect.New(boardType).Elem()
	r := Reader{Data: data}
	r.value(board)
	if r.Bad || len(r.Data) > 0 {
		return nil, errors.New("a stored board is not of this game's type")
	}
	return board.Interface(), nil
}

// parts visits the elements or the fields of a value. It skips blank fields, as == does.
func parts(v reflect.Value, visit func(reflect.Value)) {
	if v.Kind() == reflect.Array {
		for i := range v.Len() {
			visit(v.Index(i))
		}
		return
	}
	for i := range v.NumField() {
		if v.Type().Field(i).Name != "_" {
			visit(v.Field(i))
		}
	}
}

func appendFloat(buf []byte, x float64) []byte {
	return binary.AppendUvarint(buf, math.Float64bits(x+0)) // adding 0 makes -0 into 0, which it equals
}

// Append writes a board: integers and the bits of floats as varints, and strings after their length.
func Append(buf []byte, v reflect.Value) []byte {
	switch {
	case v.CanInt():
		return binary.AppendVarint(buf, v.Int())
	case v.CanUint():
		return binary.AppendUvarint(buf, v.Uint())
	case v.CanFloat():
		return appendFloat(buf, v.Float())
	case v.CanComplex():
		return appendFloat(appendFloat(buf, real(v.Complex())), imag(v.Complex()))
	case v.Kind() == reflect.String:
		return AppendBytes(buf, []byte(v.String()))
	case v.Kind() == reflect.Bool && v.Bool():
		return append(buf, 1)
	case v.Kind() == reflect.Bool:
		return append(buf, 0)
	}
	parts(v, func(part reflect.Value) { buf = Append(buf, part) })
	return buf
}

// AppendBytes writes data after its length.
func AppendBytes(buf, data []byte) []byte {
	return append(binary.AppendUvarint(buf, uint64(len(data))), data...)
}

// Reader takes values off the front of Data. Past the end it gives zeros, and sets Bad.
type Reader struct {
	Data []byte
	Bad  bool
}

// Uint reads what binary.AppendUvarint wrote.
func (r *Reader) Uint() uint64 {
	n, size := binary.Uvarint(r.Data)
	if size <= 0 {
		r.Data, r.Bad = nil, true
		return 0
	}
	r.Data = r.Data[size:]
	return n
}

// Int reads what binary.AppendVarint wrote.
func (r *Reader) Int() int64 {
	n := r.Uint()
	return int64(n>>1) ^ -int64(n&1) // the lowest bit is the sign
}

// Bytes reads what AppendBytes wrote.
func (r *Reader) Bytes() (data []byte) {
	size := r.Uint()
	if size > uint64(len(r.Data)) {
		r.Data, r.Bad = nil, true
		return nil
	}
	data, r.Data = r.Data[:size], r.Data[size:]
	return data
}

func (r *Reader) value(v reflect.Value) {
	v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem() // lower-case fields too can then be set
	switch {
	case v.CanInt():
		v.SetInt(r.Int())
	case v.CanUint():
		v.SetUint(r.Uint())
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(r.Uint()))
	case v.CanComplex():
		v.SetComplex(complex(math.Float64frombits(r.Uint()), math.Float64frombits(r.Uint())))
	case v.Kind() == reflect.String:
		v.SetString(string(r.Bytes()))
	case v.Kind() == reflect.Bool:
		v.SetBool(r.Uint() != 0)
	default:
		parts(v, r.value)
	}
}
