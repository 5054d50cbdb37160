package gametest_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/gametest"
	"github.com/crab/crab/internal/testutil/expect"
)

// toy counts from 0 to 9 in steps of 1 or 2, and a step of 2 keeps the turn. It
// keeps the contract but for the flaw that it is given.
type toy struct {
	flaw  string
	calls *atomic.Int64
}

func flawed(flaw string) toy { return toy{flaw, new(atomic.Int64)} }

// pick is right, or wrong if the toy has that flaw.
func pick[V any](g toy, flaw string, wrong, right V) V {
	if g.flaw == flaw {
		return wrong
	}
	return right
}

func (g toy) flickers(flaw string) bool { return g.flaw == flaw && g.calls.Add(1)%2 == 0 }

func (toy) Start() int { return 0 }

func (g toy) Moves(n int, _ games.Player, buf []int) []int {
	next := []int{n + 1, n + 2}[:min(2, 9-n)]
	if g.flickers("shuffled moves") {
		slices.Reverse(next)
	}
	return append(pick(g, "moves drop buf", nil, buf), next...)
}

func (g toy) Result(n int, _ games.Player) games.Result {
	if n == 9 && g.flickers("varying result") {
		return games.Draw
	}
	return pick(g, "unknown result", 7, games.Ongoing)
}

func (toy) KeepsTurn(from int, _ games.Player, to int) bool { return to == from+2 }

func (g toy) ParsePosition(text string) (n int, mover games.Player, err error) {
	_, err = fmt.Sscan(text, &n)
	if strings.HasSuffix(text, "black") && g.flaw != "mover unread" {
		mover = games.Black
	}
	return n, mover, pick(g, "name refused", errors.New("no"), err)
}

func (toy) MoveName(from int, _ games.Player, to int) string { return strings.Repeat("i", to-from) }

func (g toy) ParseMove(from int, _ games.Player, text string) (int, error) {
	return from + pick(g, "move misread", 1, len(text)), nil
}

func (g toy) SplitMoves(text string) []string {
	return strings.Split(text, pick(g, "move split", "", " "))
}

func (g toy) Picture(n int) games.Picture {
	return games.Picture{Cells: [][]string{{fmt.Sprint(n)}}, Rows: make([]string, pick(g, "captions", 2, 1))}
}

func (g toy) Images(n int, buf []int) []int {
	switch g.flaw {
	case "no identity":
		return buf
	case "one-way image":
		return append(buf, n, 9)
	case "false mirror":
		return append(buf, n, 9-n)
	}
	return append(buf, n)
}

func (g toy) Hint(_ int, _ games.Player, to int) int {
	if g.flaw == "panic" {
		panic("oops")
	}
	if g.flickers("varying hint") {
		return -1
	}
	return to
}

func (g toy) AppendBoard(buf []byte, n int) []byte {
	return append(pick(g, "codec drops buf", nil, buf), byte(n))
}

func (g toy) DecodeBoard(data []byte) (int, error) {
	return pick(g, "lossy codec", 0, int(data[0])), nil
}

func (g toy) Tier(n int, _ games.Player) int {
	return pick(g, "negative tier", -2, pick(g, "falling tier", 9-n, n/5))
}

func (g toy) Slots(int) uint64 { return pick[uint64](g, "few slots", 3, 10) }

func (toy) Index(n int, mover games.Player) uint64 { return uint64(n%5*2) + uint64(mover) }

func (g toy) AtIndex(tier int, index uint64) (int, games.Player, bool) {
	return pick(g, "tier ignored", 0, tier*5) + int(index/2), games.Player(index % 2), true
}

func (g toy) Unmoves(n int, mover games.Player, buf []games.Position[int]) []games.Position[int] {
	if n%5 >= 1 {
		buf = append(buf, games.Position[int]{Board: n - 1, Mover: mover.Opponent()})
	}
	if n%5 >= 2 && g.flaw != "missing unmove" {
		buf = append(buf, games.Position[int]{Board: n - 2, Mover: mover})
	}
	return pick(g, "false unmove", append(buf, games.Position[int]{Board: n, Mover: mover}), buf)
}

type misrouted struct{ toy }

func (g misrouted) Routes(n int, mover games.Player, buf []games.Position[int]) []games.Position[int] {
	routes := games.Successors(g.toy, games.Position[int]{Board: n, Mover: mover}, nil)
	slices.Reverse(routes)
	return append(buf, routes...)
}

type startless struct{ toy }

func (startless) Opens() (games.Player, bool) { return games.White, false }

// racy gives other moves on any goroutine but the test's own. It stands for
// shared scratch space, which would fail only by luck.
type racy struct{ toy }

func (racy) ConcurrentSafe() bool { return true }

func (g racy) Moves(n int, mover games.Player, buf []int) []int {
	if !strings.Contains(string(debug.Stack()), "testing.tRunner") {
		return buf
	}
	return g.toy.Moves(n, mover, buf)
}

func wantFault(t *testing.T, game games.Game[int], cause string) {
	t.Helper()
	expect.Error(t, gametest.Verify(game), cause)
}

func TestARightGamePasses(t *testing.T) { gametest.Check(t, flawed("")) }

func TestEachCheckCanFail(t *testing.T) {
	for flaw, cause := range map[string]string{
		"shuffled moves":  "in a fixed order",
		"moves drop buf":  "does not append to buf",
		"varying result":  "different answers",
		"unknown result":  "returned 7",
		"name refused":    "refuses that name",
		"mover unread":    "as another position",
		"move misread":    "as it was named",
		"move split":      "be typed back",
		"captions":        "captions",
		"no identity":     "left out the board itself",
		"one-way image":   "whose own images",
		"false mirror":    "does not play alike",
		"varying hint":    "different answers",
		"panic":           "oops",
		"codec drops buf": "AppendBoard",
		"lossy codec":     "does not give back the board",
		"negative tier":   "below -1",
		"falling tier":    "falls from 9 to 8",
		"few slots":       "only 3 slots",
		"tier ignored":    "for its index",
		"missing unmove":  "does not lead back",
		"false unmove":    "has no move to here",
	} {
		t.Run(flaw, func(t *testing.T) { wantFault(t, flawed(flaw), cause) })
	}
	wantFault(t, misrouted{}, "does not list the boards of Moves")
	wantFault(t, startless{}, "lists no start")
	wantFault(t, racy{}, "concurrent calls give other moves")
}

type recorder struct{ err error }

func (*recorder) Helper() {}

func (r *recorder) Fatal(args ...any) { r.err = errors.New(fmt.Sprint(args...)) }

func TestCheckFailsTheTest(t *testing.T) {
	var r recorder
	gametest.Check(&r, flawed("captions"))
	expect.Error(t, r.err, "captions")
}

func TestGolden(t *testing.T) {
	file := filepath.Join(t.TempDir(), "testdata", "playthrough.txt")
	golden := func(update string, game toy) error {
		t.Setenv("CRAB_UPDATE", update)
		var r recorder
		gametest.Golden(&r, game, file)
		return r.err
	}
	expect.Error(t, golden("", flawed("")), "CRAB_UPDATE=1 writes it")
	expect.NoError(t, golden("1", flawed("")))
	expect.NoError(t, golden("", flawed("")))
	expect.Error(t, golden("", flawed("shuffled moves")), "playthrough.txt:")
}
