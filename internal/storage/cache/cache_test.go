package cache_test

import (
	"errors"
	"io"
	"testing"

	"github.com/crab/crab/internal/storage/cache"
)

func TestWhatIsInUseStaysAndTheRestGoes(t *testing.T) {
	loads := map[int]int{}
	squares := cache.New(8, func(n int) (int, error) {
		loads[n]++
		return n * n, nil
	})
	get := func(n int) {
		if got, err := squares.Get(n); got != n*n || err != nil {
			t.Fatalf("%d gave %d, %v", n, got, err)
		}
	}
	for n := 1; n <= 20; n++ {
		get(n)
		get(100)
	}
	get(19)
	get(1)
	if loads[100] != 1 || loads[19] != 1 || loads[1] != 2 {
		t.Errorf("the loads are %v", loads)
	}
}

func TestAFailureIsNotKept(t *testing.T) {
	failure := io.ErrUnexpectedEOF
	c := cache.New(8, func(int) (string, error) { return "block", failure })
	if _, err := c.Get(1); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	if _, err := c.Get(1); !errors.Is(err, failure) {
		t.Errorf("the second time, got %v", err)
	}
}

func TestSizeIsBetweenAFewAndTheUsual(t *testing.T) {
	for bytes, want := range map[int64]int{0: 128, 500_000: 500, 1 << 40: 4096} {
		if got := cache.Size(4096, 1000, bytes); got != want {
			t.Errorf("%d bytes hold %d values, want %d", bytes, got, want)
		}
	}
}
