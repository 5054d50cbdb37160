package codec_test

import (
	"bytes"
	"math"
	"reflect"
	"testing"

	"github.com/crab/crab/internal/gamekit/codec"
)

type board struct {
	Cells [2]int8
	count uint16
	_     int
	name  string
	ready bool
	scale float64
}

// The bytes are worked out by hand from docs/file-format.md.
var (
	example      = board{Cells: [2]int8{-1, 2}, count: 300, name: "é", ready: true, scale: 2}
	exampleBytes = []byte{1, 4, 0xac, 2, 2, 0xc3, 0xa9, 1, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x40}
)

func TestABoardIsItsFieldsInOrder(t *testing.T) {
	if got := codec.Append(nil, reflect.ValueOf(example)); !bytes.Equal(got, exampleBytes) {
		t.Errorf("got % x, want % x", got, exampleBytes)
	}
	if got, err := codec.Decode(exampleBytes, reflect.TypeFor[board]()); err != nil || got != example {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestEqualBoardsHaveEqualBytes(t *testing.T) {
	if got := codec.Append(nil, reflect.ValueOf(math.Copysign(0, -1))); !bytes.Equal(got, []byte{0}) {
		t.Errorf("-0 is % x", got)
	}
}

func TestTooFewOrTooManyBytesAreRefused(t *testing.T) {
	padded := append(bytes.Clone(exampleBytes), 0)
	for size := range len(padded) + 1 {
		if _, err := codec.Decode(padded[:size],
			reflect.TypeFor[board]()); (err == nil) != (size == len(exampleBytes)) {
			t.Errorf("%d bytes: got %v", size, err)
		}
	}
}
