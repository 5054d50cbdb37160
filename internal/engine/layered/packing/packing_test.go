package packing

import (
	"cmp"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/crab/crab/internal/gamekit/adapter"
)

func arrayOf[B any](boards []B) adapter.Array {
	return adapter.Array{First: unsafe.Pointer(unsafe.SliceData(boards)), Len: len(boards)}
}

func layoutOf[B any](boards ...B) *Layout {
	learner := NewLearner(reflect.TypeFor[B](), 1)
	learner.See(arrayOf(boards))
	return learner.Layout()
}

func pack[B any](l *Layout, boards ...B) (keys []uint64, fit bool) {
	keys = make([]uint64, len(boards)*l.Words)
	return keys, new(Packer).Pack(l, arrayOf(boards), keys)
}

func bitsOf(l *Layout) (bits uint) {
	for _, f := range slices.Concat(l.fields...) {
		bits += f.bits
	}
	return bits
}

func TestAFieldTakesOnlyTheBitsThatItNeeds(t *testing.T) {
	cells := func(value int) (board [5][5]int) {
		for i := range 25 {
			board[i/5][i%5] = value
		}
		return board
	}
	for name, c := range map[string]struct {
		layout *Layout
		bits   uint
	}{
		"three values a cell": {layoutOf(cells(0), cells(1), cells(2)), 50},
		"about 0":             {layoutOf(cells(-1), cells(0), cells(1)), 50},
		"letters":             {layoutOf(".........", "xxxxxxxxx", "ooooooooo"), 18},
		"a large constant":    {layoutOf([2]int{1 << 60, 0}, [2]int{1 << 60, 1}), 1},
		"nothing":             {layoutOf(struct{}{}), 0},
	} {
		if got := bitsOf(c.layout); got != c.bits || c.layout.Words != 1 {
			t.Errorf("%s: %d bits in %d words, want %d in 1", name, got, c.layout.Words, c.bits)
		}
	}
}

type mixed struct {
	small int8
	_     int32
	Text  string
	wide  [2]int64
	flag  bool
	count uint16
}

func compareMixed(a, b mixed) int {
	flags := map[bool]int{true: 1}
	return cmp.Or(cmp.Compare(a.small, b.small), cmp.Compare(a.Text, b.Text), slices.Compare(a.wide[:], b.wide[:]),
		flags[a.flag]-flags[b.flag], cmp.Compare(a.count, b.count))
}

// The boards spread further in each round, and the keys of the earlier ones are only ever converted.
func TestWideningKeepsBoardsAndTheirOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	boards := []mixed{{}}
	layout := layoutOf(boards...)
	keys, _ := pack(layout, boards...)
	for spread := range 65 {
		signed := func() int64 { return int64(random.Uint64()) >> (64 - spread) }
		more := make([]mixed, 20)
		for i := range more {
			text := strings.Repeat(string([]byte{byte(signed())}), random.IntN(spread/8+1))
			more[i] = mixed{small: int8(signed()), Text: text, wide: [2]int64{signed(), -signed() / 4}}
			more[i].flag, more[i].count = signed() > 9, uint16(signed())
		}
		if _, fit := pack(layout, more...); !fit {
			learner := layout.Widen()
			learner.See(arrayOf(more))
			wider, ok := Read(learner.Layout().Bytes(), reflect.TypeFor[mixed](), 1)
			if !ok {
				t.Fatalf("spread %d: the layout cannot be read back", spread)
			}
			keys, layout = new(Packer).Convert(nil, keys, layout, wider), wider
		}
		moreKeys, fit := pack(layout, more...)
		boards, keys = append(boards, more...), append(keys, moreKeys...)
		unpacked := make([]mixed, len(boards))
		new(Packer).Unpack(layout, keys, arrayOf(unpacked))
		if !fit || !slices.Equal(unpacked, boards) {
			t.Fatalf("spread %d: the boards differ", spread)
		}
		key := func(i int) []uint64 { return keys[i*layout.Words:][:layout.Words] }
		for range 500 {
			i, j := random.IntN(len(boards)), random.IntN(len(boards))
			if slices.Compare(key(i), key(j)) != compareMixed(boards[i], boards[j]) {
				t.Fatalf("spread %d: the keys of %v and %v are out of order", spread, boards[i], boards[j])
			}
		}
	}
}

func TestAFallingCounterWidensSeldom(t *testing.T) {
	layout, widenings := layoutOf(0), 0
	for n := 0; n > -1000; n-- {
		if _, fit := pack(layout, n); !fit {
			learner := layout.Widen()
			learner.See(arrayOf([]int{n}))
			layout = learner.Layout()
			widenings++
		}
	}
	if widenings != 10 || bitsOf(layout) != 10 {
		t.Errorf("%d widenings, to %d bits", widenings, bitsOf(layout))
	}
}

func TestEqualFloatsHaveOneKey(t *testing.T) {
	boards := []complex64{complex(0, 1.5), complex(float32(math.Copysign(0, -1)), 1.5), complex(-2, 1e30)}
	layout := layoutOf(boards...)
	keys, _ := pack(layout, boards...)
	unpacked := make([]complex64, len(boards))
	new(Packer).Unpack(layout, keys, arrayOf(unpacked))
	if !slices.Equal(keys[:layout.Words], keys[layout.Words:2*layout.Words]) || !slices.Equal(unpacked, boards) {
		t.Errorf("the keys are %x, and give %v", keys, unpacked)
	}
}

func TestALayoutOfAnotherTypeIsRefused(t *testing.T) {
	data := layoutOf("ab", "cd").Bytes()
	for _, other := range []reflect.Type{reflect.TypeFor[int](), reflect.TypeFor[[2]string]()} {
		if _, ok := Read(data, other, 1); ok {
			t.Errorf("it is taken for that of %v", other)
		}
	}
	for cut := range data {
		if _, ok := Read(data[:cut], reflect.TypeFor[string](), 1); ok {
			t.Errorf("its first %d bytes are taken", cut)
		}
	}
}

func TestLearnersThatShareTheBoardsMakeTheLayoutOfOne(t *testing.T) {
	type board struct {
		Text      string
		Few, Many int
	}
	random := rand.New(rand.NewPCG(1, 2))
	old := layoutOf(board{"a", 0, 0}, board{"b", 100, 1})
	for size := range 60 {
		one, sum := old.Widen(), old.Widen()
		for range 3 {
			var boards []board
			for range random.IntN(size + 1) {
				text := "abc"[:random.IntN(4)]
				boards = append(boards, board{text, 50 * random.IntN(size/3+1), random.IntN(size) - 9})
			}
			part := old.Widen()
			part.See(arrayOf(boards))
			sum.Add(part.Seen())
			one.See(arrayOf(boards))
		}
		if got, want := sum.Layout().Bytes(), one.Layout().Bytes(); !slices.Equal(got, want) {
			t.Errorf("of up to %d boards each: got %v, want %v", size, got, want)
		}
	}
}
