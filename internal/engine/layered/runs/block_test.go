package runs

import (
	"bytes"
	"cmp"
	"slices"
	"testing"
)

func TestExportedPagesComeBackFromMemoryAndDisk(t *testing.T) {
	var keys []uint64
	for n := range uint64(2*PageKeys + 7) {
		keys = append(keys, n/3, n*n<<20)
	}
	var exports [][]byte
	for _, memory := range []int64{1 << 20, 0} {
		store := NewStore(memory, t.TempDir(), 1<<20)
		defer store.Close()
		r := store.NewRun(2)
		var rd Reader
		err := cmp.Or(r.Append(keys), r.Finish())
		data, failure := rd.Export(r, 1, r.Pages())
		if err = cmp.Or(err, failure); err != nil {
			t.Fatal(err)
		}
		exports = append(exports, data)
		block, err := Import(data, 2)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := rd.All(nil, store.OpenBlock(block)); err != nil || !slices.Equal(got, keys[2*PageKeys:]) {
			t.Errorf("got %d words, %v", len(got), err)
		}
		for _, wrong := range [][]byte{nil, data[:5], data[:len(data)-1], append(slices.Clip(data), 0)} {
			if _, err := Import(wrong, 2); err == nil {
				t.Errorf("%d of %d bytes are taken for a block", len(wrong), len(data))
			}
		}
	}
	if !bytes.Equal(exports[0], exports[1]) {
		t.Error("the bytes depend on where the pages were")
	}
}

func TestARangeFindsItsKeysAndParts(t *testing.T) {
	keys := []uint64{10, 20, 30}
	for _, c := range []struct {
		Range
		want     []uint64
		from, to int
	}{
		{Range{}, keys, 0, 3},
		{Range{Low: []uint64{20}}, keys[1:], 1, 3},
		{Range{Low: []uint64{21}}, keys[2:], 1, 3},
		{Range{Low: []uint64{31}}, nil, 2, 3},
		{Range{High: []uint64{10}}, nil, 0, 0},
		{Range{Low: []uint64{5}, High: []uint64{30}}, keys[:2], 0, 2},
	} {
		if from, to := c.Parts(keys, 1); from != c.from || to != c.to || !slices.Equal(c.Of(keys), c.want) {
			t.Errorf("%v: got %v, and the parts from %d to %d", c.Range, c.Of(keys), from, to)
		}
	}
}
