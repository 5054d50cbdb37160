package store_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/dst/store"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/connect4"
	"github.com/crab/crab/games/mnk"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/internal/testutil/slow"
)

func Example() {
	dir, _ := os.MkdirTemp("", "tables")
	defer os.RemoveAll(dir)
	ctx, path := context.Background(), filepath.Join(dir, "tictactoe.crab")
	_, _ = store.Solve(ctx, path, tictactoe.New())

	solution, _ := store.Open(ctx, path, tictactoe.New())
	island, _ := solution.Play("b2 b1")
	fmt.Println(island)
	// Output: P6: White, to move, wins in 5 plies
}

var (
	small = oracle.Must(connect4.New(connect4.Options{Cols: 4, Rows: 3, K: 3}))
	tuned = dst.WithEngine(dst.Tuned)
)

func everything(s *dst.Solution[dst.Board]) (lines []string) {
	for _, island := range oracle.All(s.Islands()) {
		lines = append(lines, fmt.Sprint(island.ID(), island.Name(), island, island.Depth(),
			oracle.Must(island.Moves())))
	}
	return append(lines, fmt.Sprint(s.Totals(), s, s.Settings()))
}

func TestATableOpensAsItWasSolved(t *testing.T) {
	dir := t.TempDir()
	mapFile := filepath.Join(dir, "map.dot")
	for spec, opts := range map[string][]dst.Option{
		"tictactoe": {dst.WithZ(dst.ZMin)}, "cruzados": {dst.WithSymmetry()}, "kalah:seeds=2": nil,
		"fingers:base=5,starts=all":  nil,
		"connect4:cols=4,rows=3,k=3": {tuned}, "quixo:size=3": {tuned, dst.WithSymmetry()}, mapFile: nil,
	} {
		write(t, mapFile, []byte(`digraph { a [start=both]; a -> "先手" -> a; "先手" -> c [again=true]; c [result=draw] }`))
		path := filepath.Join(dir, "t.crab")
		solved := oracle.Must(oracle.Must(catalog.Open(t.Context(), spec)).SolveTo(t.Context(), path, nil, opts...))
		if err := os.Remove(mapFile); err != nil {
			t.Fatal(err)
		}
		opened := oracle.Must(oracle.Must(catalog.Open(t.Context(), path)).Solve(t.Context()))
		if !opened.Effort().Stored || !slices.Equal(everything(opened.Solution), everything(solved.Solution)) {
			t.Errorf("%s differs once it is stored", spec)
		}
		if v := oracle.Must(opened.Verify(t.Context(), 0)); v.Wrong > 0 || v.Islands != solved.Totals().Islands {
			t.Errorf("%s: %+v", spec, v)
		}
	}
}

// Every later version of crab must open these files as they are. Never write them anew.
func TestVersion1(t *testing.T) {
	for file, want := range map[string]string{
		"v1-cruzados.crab": "T2 32 {8 8 16}",
		"v1-map.crab":      "G5 6 {3 3 0}",
		"v1-connect4.crab": "T0 161029 {32234 38675 90120}",
		"v1-quixo.crab":    "P8 32027 {11780 20247 0}",
		"v1-chess.crab":    "? 406336",
		"v1-checkers.crab": "? 7080",
	} {
		opened := oracle.Must(oracle.Must(catalog.Open(t.Context(),
			filepath.Join("testdata", file))).Solve(t.Context()))
		if got := fmt.Sprint(opened.Label(), opened.Totals().Islands, opened.Totals().Counts); !strings.HasPrefix(got,
			want) {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
		folded := oracle.Must(oracle.Must(catalog.Open(t.Context(), filepath.Join("testdata", file))).Solve(t.Context(),
			dst.WithSymmetry()))
		if v := oracle.Must(folded.Verify(t.Context(), 0)); v.Wrong > 0 {
			t.Errorf("%s: %+v", file, v)
		}
	}
}

func solvedBytes(t testing.TB, path string, opts ...dst.Option) []byte {
	oracle.Must(store.Solve(t.Context(), path, small, append(opts, tuned)...))
	return oracle.Must(os.ReadFile(path))
}

func write(t testing.TB, path string, data []byte) {
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// counting counts the slots that a solve looks at.
type counting struct {
	*connect4.Game
	visits *int
}

func (counting) ConcurrentSafe() bool { return false }

func (c counting) SlotPlayer() func(int, uint64, *games.SlotPlay) {
	play := c.Game.SlotPlayer()
	return func(tier int, index uint64, at *games.SlotPlay) {
		*c.visits++
		play(tier, index, at)
	}
}

// A kill or a full disk leaves some first part of the file.
func TestResumingFromAnyPointGivesTheSameBytes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.crab")
	whole := solvedBytes(t, path, dst.WithWorkers(1))
	if !bytes.Equal(solvedBytes(t, path, dst.WithWorkers(7)), whole) {
		t.Fatal("the bytes depend on the workers")
	}
	var visits []int
	for cut := 0; cut <= len(whole); cut += 1 + len(whole)/60 {
		write(t, path+store.PartialSuffix, append(whole[:cut:cut], "torn"[:cut%5]...))
		game := counting{small, new(0)}
		oracle.Must(store.Solve(t.Context(), path, game, tuned))
		visits = append(visits, *game.visits)
		if !bytes.Equal(oracle.Must(os.ReadFile(path)), whole) {
			t.Fatalf("resumed at byte %d, the file differs", cut)
		}
	}
	if last := visits[len(visits)-1]; last > visits[0]*6/10 {
		t.Errorf("from a file that is nearly whole, %d slots were visited; from none, %d", last, visits[0])
	}
	write(t, path+store.PartialSuffix, whole[:len(whole)/2])
	other := filepath.Join(t.TempDir(), "t.crab")
	if !bytes.Equal(solvedBytes(t, path, dst.WithZ(dst.ZMin)), solvedBytes(t, other, dst.WithZ(dst.ZMin))) {
		t.Error("the tiers of another plan were kept")
	}
}

func TestAFailedSolveKeepsTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.crab")
	old := solvedBytes(t, path)
	var second error
	err := store.Write(path, store.Origin{}, func(*store.File) error {
		_, second = store.Solve(t.Context(), path, small)
		return context.Canceled
	})
	if !strings.Contains(fmt.Sprint(second), "another crab is writing") || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, and from the second run %v", err, second)
	}
	if left, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "*")); len(left) != 1 ||
		!bytes.Equal(oracle.Must(os.ReadFile(path)), old) {
		t.Errorf("the files are now %v", left)
	}
}

func TestDamageIsRefusedByName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.crab")
	whole := solvedBytes(t, path)
	refused := func(data []byte, cause string) {
		t.Helper()
		write(t, path, data)
		if _, err := store.Open(t.Context(), path, small); !strings.Contains(fmt.Sprint(err), path) ||
			!strings.Contains(err.Error(), cause) {
			t.Fatalf("got %v, want %q", err, cause)
		}
	}
	for i := 0; i < len(whole); i += slow.Choose(53, 7) {
		changed := bytes.Clone(whole)
		changed[i] ^= 0x10
		refused(changed, "")
		refused(whole[:i], "")
	}
	refused(whole[:len(whole)-1], "cut short")
	refused(append(append(bytes.Clone(whole[:8]), 3), whole[9:]...), "format version 3")
	write(t, path, whole)
	if _, err := store.Open(t.Context(), path,
		oracle.Must(mnk.New(mnk.Options{Cols: 4}))); !strings.Contains(fmt.Sprint(err), "other rules") {
		t.Errorf("with another game: %v", err)
	}
	if _, err := store.Open(t.Context(), path, small, dst.WithZ(dst.ZMin)); !strings.Contains(fmt.Sprint(err),
		"z rule max") {
		t.Errorf("with another z rule: %v", err)
	}
}

// forger changes what is stored before the checksums are made, as a faulty
// solver or a hostile writer would.
type forger struct {
	*store.File
	blocks *int
	change func(n int, data []byte) []byte
}

func (f forger) Pack(block []byte) []byte {
	*f.blocks++
	return f.File.Pack(f.change(*f.blocks, bytes.Clone(block)))
}

func (f forger) Put(id int, note []byte, packed [][]byte) error {
	*f.blocks++
	return f.File.Put(id, f.change(*f.blocks, bytes.Clone(note)), packed)
}

func forge(ctx context.Context, path string, engine dst.Engine, change func(int, []byte) []byte) error {
	return store.Write(path, store.Origin{}, func(f *store.File) error {
		_, err := dst.Solve(ctx, small, dst.WithEngine(engine), dst.WithWorkers(1),
			dst.WithArchive(forger{f, new(0), change}))
		return err
	})
}

func TestVerifyFindsAWrongLabel(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.crab")
	err := forge(t.Context(), path, dst.Tuned, func(n int, data []byte) []byte {
		if n == 17 { // the codes of the sixth tier to be solved
			data[0] += 8
		}
		return data
	})
	if v := oracle.Must(crosscheck.Verify(t.Context(), oracle.Must(store.Open(t.Context(), path, small)),
		0)); err != nil || v.Wrong == 0 {
		t.Errorf("got %+v, %v", v, err)
	}
}

// FuzzOpen gives the reader any bytes.
func FuzzOpen(f *testing.F) {
	for _, file := range []string{"v1-cruzados.crab", "v1-map.crab"} {
		f.Add(oracle.Must(os.ReadFile(filepath.Join("testdata", file))))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		path := filepath.Join(t.TempDir(), "t.crab")
		write(t, path, data)
		if game, err := catalog.Open(t.Context(), path); err == nil {
			_, _ = game.Solve(t.Context())
			_ = game.Table().Close()
		} else if !strings.Contains(err.Error(), path) {
			t.Errorf("%v does not name the file", err)
		}
	})
}

// FuzzContent gets past the checksums. Nothing may panic or hang.
func FuzzContent(f *testing.F) {
	f.Add(uint8(1), uint8(4), uint16(0), []byte{0xff, 0xff})
	f.Add(uint8(0), uint8(1), uint16(3), []byte{0x80})
	f.Add(uint8(1), uint8(40), uint16(30), []byte(`"`))
	for which := range uint8(100) {
		f.Add(uint8(2), which, uint16(which/3), []byte{which, '1'})
	}
	f.Fuzz(func(t *testing.T, choice, which uint8, at uint16, patch []byte) {
		path := filepath.Join(t.TempDir(), "t.crab")
		engine := []dst.Engine{dst.Compact, dst.Tuned, dst.Layered}[choice%3]
		err := forge(t.Context(), path, engine, func(n int, data []byte) []byte {
			if n == int(which) && len(data) > 0 {
				copy(data[int(at)%len(data):], patch)
			}
			return data
		})
		if err != nil {
			return
		}
		if s, err := store.Open(t.Context(), path, small); err == nil {
			_, _ = s.BestLine(0)
			if v, err := crosscheck.Verify(t.Context(), s, 1); err == nil && v.Wrong == 0 &&
				v.Islands != s.Totals().Counts.G+s.Totals().Counts.P+s.Totals().Counts.T {
				t.Errorf("it passes with %d of %+v", v.Islands, s.Totals())
			}
		}
	})
}
