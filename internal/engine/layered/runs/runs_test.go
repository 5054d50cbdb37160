package runs

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine/bulk"
	"github.com/crab/crab/internal/testutil/oracle"
)

func never() error { return nil }

// randomKeys lie in clusters of every size, as boards do, and many repeat.
func randomKeys(random *rand.Rand, n, words int) (keys [][]uint64) {
	for range n {
		key := make([]uint64, words)
		for word := range key {
			key[word] = random.Uint64N(40)<<random.IntN(60) + random.Uint64N(30)
		}
		keys = append(keys, key)
	}
	return keys
}

func naiveSort(keys [][]uint64) [][]uint64 {
	return slices.CompactFunc(slices.SortedFunc(slices.Values(keys), slices.Compare), slices.Equal)
}

// bench is a sorter with small batches.
type bench struct {
	*testing.T
	*Sorter
	random *rand.Rand
}

func eachBench(t *testing.T, test func(b bench)) {
	for _, words := range []int{1, 3} {
		for _, memory := range []int64{0, 200 << 10, 1 << 30} {
			t.Run(fmt.Sprint(words, " words in ", memory, " bytes"), func(t *testing.T) {
				t.Parallel()
				folder := t.TempDir()
				store := NewStore(memory, folder, 1<<30)
				defer store.Close()
				sorter := NewSorter(store, &bulk.Team{Size: 3, Poll: never}, 32<<10)
				sorter.Begin(words)
				test(bench{t, sorter, rand.New(rand.NewPCG(1, uint64(memory)))})
				if files := oracle.Must(os.ReadDir(folder)); len(files) > 0 || memory == 0 && store.disk.file == nil {
					t.Errorf("the folder shows %v, or was not used", files)
				}
			})
		}
	}
}

// run sorts some random keys, and checks that.
func (b bench) run(n int) (*Run, [][]uint64) {
	keys := randomKeys(b.random, n, b.words)
	for i, key := range keys {
		if err := b.Add(i%3, key...); err != nil {
			b.Fatal(err)
		}
	}
	r, sorted := oracle.Must(b.Finish()), naiveSort(keys)
	b.expect(r, slices.Concat(sorted...))
	return r, sorted
}

func (b bench) expect(r *Run, want []uint64) {
	b.Helper()
	if got := oracle.Must(new(Reader).All(nil, r)); !slices.Equal(got, want) {
		b.Fatalf("got %d words, which are not the %d wanted", len(got), len(want))
	}
}

func TestWithoutAndRanks(t *testing.T) {
	eachBench(t, func(b bench) {
		var runs []*Run
		var lists [][][]uint64
		for _, size := range []int{0, 1, 40, 3000, 90_000} {
			r, keys := b.run(size)
			runs, lists = append(runs, r), append(lists, keys)
		}
		joined, joinedRanks, err := b.Join(runs, b.words, b.store)
		if err != nil {
			b.Fatal(err)
		}
		b.expect(joined, slices.Concat(naiveSort(slices.Concat(lists...))...))
		for i, column := range oracle.Must(b.Ranks(joined, runs, b.store)) {
			b.expect(joinedRanks[i], oracle.Must(new(Reader).All(nil, column)))
		}
		for i, target := range runs {
			columns := oracle.Must(b.Ranks(target, runs, b.store))
			for j, keys := range lists {
				var ranks, rest []uint64
				for _, key := range keys {
					rank, isThere := slices.BinarySearchFunc(lists[i], key, slices.Compare)
					ranks = append(ranks, uint64((rank+1)*bulk.Count(isThere)))
					if !isThere {
						rest = append(rest, key...)
					}
				}
				b.expect(columns[j], ranks)
				b.expect(oracle.Must(b.Without(runs[j], []*Run{target})), rest)
			}
		}
	})
}

func TestRunsMoveBetweenMemoryAndDisk(t *testing.T) {
	eachBench(t, func(b bench) {
		first, keys := b.run(30_000)
		second, _ := b.run(30_000)
		err := errors.Join(b.store.MakeRoom(1<<40, never), b.store.Load(never, second), b.store.Load(never, first))
		if err != nil {
			b.Fatal(err)
		}
		second.Free()
		b.run(30_000) // in the pages and holes that it has left
		b.expect(first, slices.Concat(keys...))
	})
}

func TestEachWithPrefix(t *testing.T) {
	eachBench(t, func(b bench) {
		if b.words > 1 {
			b.Begin(1)
		}
		r, keys := b.run(60_000)
		for _, shift := range []uint{0, 3, 40} {
			var prefixes, want, got []uint64
			for _, key := range naiveSort(randomKeys(b.random, 900, 1)) {
				prefixes = append(prefixes, key[0]>>shift)
			}
			for _, key := range keys {
				if _, isWanted := slices.BinarySearch(prefixes, key[0]>>shift); isWanted {
					want = append(want, key[0])
				}
			}
			err := new(Reader).EachWithPrefix(r, slices.Compact(prefixes), shift, func(some []uint64) error {
				got = append(got, some...)
				return nil
			})
			if err != nil || !slices.Equal(got, want) {
				b.Errorf("shift %d: got %d keys, want %d (%v)", shift, len(got), len(want), err)
			}
		}
	})
}

func TestOrderTellsWhereEachKeyGoes(t *testing.T) {
	var o Orderer
	for seed := range 40 {
		words := 1 + seed%4
		keys := randomKeys(rand.New(rand.NewPCG(1, uint64(seed))), seed*seed*seed, words)
		sorted := naiveSort(keys)
		o.Order(slices.Concat(keys...), words)
		if !slices.Equal(o.Sorted, slices.Concat(sorted...)) {
			t.Fatalf("seed %d: the keys are not sorted", seed)
		}
		for i, key := range keys {
			if !slices.Equal(sorted[o.Places[i]], key) {
				t.Fatalf("seed %d: key %d has another's place", seed, i)
			}
		}
	}
}

func TestADiskThatFails(t *testing.T) {
	values := slices.Concat(randomKeys(rand.New(rand.NewPCG(1, 2)), 100_000, 1)...)
	fill := func(s *Store) error {
		defer s.Close()
		return s.NewColumn(int64(len(values))).SetPages(0, values)
	}
	if err := fill(NewStore(0, t.TempDir(), 1<<19)); !errors.Is(err, limit.ErrReached) {
		t.Errorf("past its limit: got %v", err)
	}
	if err := fill(NewStore(0, "nowhere", 1<<30)); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("with no folder: got %v", err)
	}
}
