package compact_test

import (
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/connect4"
	"github.com/crab/crab/games/nim"
	"github.com/crab/crab/internal/testutil/oracle"
)

func benchmarkSolve[B comparable](b *testing.B, game games.Game[B]) {
	for b.Loop() {
		s := oracle.Must(dst.Solve(b.Context(), game, dst.WithEngine(dst.Compact)))
		islands := float64(s.Totals().Islands)
		b.ReportMetric(islands/s.Effort().Time.Seconds(), "islands/s")
		b.ReportMetric(float64(s.Effort().Bytes)/islands, "B/island")
	}
}

func BenchmarkConnect4(b *testing.B) {
	benchmarkSolve(b, oracle.Must(connect4.New(connect4.Options{Cols: 5, Rows: 4})))
}

func BenchmarkLongChain(b *testing.B) {
	benchmarkSolve(b, oracle.Must(nim.New(nim.Options{Heaps: []int{5_000_000}, Take: 2})))
}

// heaps has only the three methods and a 64-bit board: three heaps, from one of
// which a move takes one or two stones. Its bridges also lead back to islands
// that were found earlier.
type heaps uint64

func (h heaps) Start() uint64                          { return uint64(h) * (1 | 1<<16 | 1<<32) }
func (heaps) Result(uint64, games.Player) games.Result { return games.Ongoing }
func (heaps) ConcurrentSafe() bool                     { return true }

func (heaps) Moves(board uint64, _ games.Player, buf []uint64) []uint64 {
	for shift := 0; shift < 48; shift += 16 {
		for take := range min(board>>shift&0xffff, 2) {
			buf = append(buf, board-(take+1)<<shift)
		}
	}
	return buf
}

func BenchmarkThreeMethods(b *testing.B) {
	b.Run("4M", func(b *testing.B) { benchmarkSolve(b, heaps(125)) })
	b.Run("40M", func(b *testing.B) { benchmarkSolve(b, heaps(271)) })
}
