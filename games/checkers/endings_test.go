package checkers_test

import (
	"math/bits"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/checkers"
	"github.com/crab/crab/internal/testutil/expect"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/internal/testutil/slow"
)

func pieceCount(b checkers.Board) int { return bits.OnesCount32(b.White | b.Black) }

// eachSlot visits the used slots of the whole tiers.
func eachSlot(game *checkers.Game, visit func(tier int, slot uint64, p position)) {
	for _, tier := range game.WholeTiers() {
		for slot := range game.Slots(tier) {
			if board, mover, used := game.AtIndex(tier, slot); used {
				visit(tier, slot, position{Board: board, Mover: mover})
			}
		}
	}
}

// OEIS A055213 counts boards, those with one player's pieces alone included.
func TestPlacements(t *testing.T) {
	most := slow.Choose(3, 4)
	game := newGame(t, most)
	var listed, indexed [5]int
	for board := range game.Starts() {
		listed[pieceCount(board)]++
	}
	eachSlot(game, func(tier int, slot uint64, p position) {
		if game.Tier(p.Board, p.Mover) != tier || game.Index(p.Board, p.Mover) != slot {
			t.Fatalf("slot %d of tier %d holds %s, which has another", slot, tier, game.PositionName(p.Board, p.Mover))
		}
		if game.IsStart(p.Board, p.Mover) {
			indexed[pieceCount(p.Board)]++
		}
	})
	expect.Equal(t, "starts in the index", indexed, listed)
	for pieces, want := range map[int]int{2: 6_972, 3: 261_224, 4: 7_092_774} {
		if pieces > most {
			continue
		}
		oneSided := 0
		for men := range pieces + 1 {
			oneSided += 2 * combin.Binomial(28, men) * combin.Binomial(32-men, pieces-men)
		}
		expect.Equal(t, "positions", listed[pieces], 2*(want-oneSided))
	}
}

// To stay quick, the oracle takes only some three-piece endings and all that they lead to.
func TestEndingsAgreeWithOracle(t *testing.T) {
	game := newGame(t, slow.Choose(2, 3))
	var starts []position
	for board, mover := range game.Starts() {
		allKings := board.Kings == board.White|board.Black
		oneManOnNine := board.White&^board.Kings == 1<<8 && board.Black&^board.Kings == 0
		if pieceCount(board) == 2 || allKings || oneManOnNine {
			starts = append(starts, position{Board: board, Mover: mover})
		}
	}
	want, solution := oracle.Solve(naive{}, false, starts...), expect.Solved(t, game)
	for _, p := range want.Islands {
		island, err := solution.At(p.Board, p.Mover)
		expect.NoError(t, err)
		if island.Label.String() != want.Labels[p].String() {
			t.Fatalf("%s: got %v, want %v", island.Name(), island.Label, want.Labels[p])
		}
	}
}

func TestWholeTiersAreWhatTheStartsReach(t *testing.T) {
	game := newGame(t, 3)
	unused := map[position]bool{}
	for board, mover := range game.Starts() {
		p := position{Board: board, Mover: mover}
		unused[p] = true
		tier := game.Tier(board, mover)
		for _, to := range games.Successors(game, p, nil) {
			if game.Result(to.Board, to.Mover) != games.Ongoing {
				unused[to] = true
			}
			next := game.Tier(to.Board, to.Mover)
			isUndone := slices.Contains(game.Unmoves(to.Board, to.Mover, nil), p)
			if next < tier || isUndone != (next == tier) {
				t.Fatalf("Tier or Unmoves is wrong from %s to %s",
					game.PositionName(board, mover), game.PositionName(to.Board, to.Mover))
			}
		}
		for _, from := range game.Unmoves(board, mover, nil) {
			if !slices.Contains(game.Moves(from.Board, from.Mover, nil), board) {
				t.Fatalf("%s has no move to %s",
					game.PositionName(from.Board, from.Mover), game.PositionName(board, mover))
			}
		}
	}
	eachSlot(game, func(_ int, _ uint64, p position) {
		if !unused[p] {
			t.Fatalf("%s is not reached, or has two slots", game.PositionName(p.Board, p.Mover))
		}
		delete(unused, p)
	})
	expect.Equal(t, "positions with no slot", len(unused), 0)
}

func TestLeastIslandsCountsTheStarts(t *testing.T) {
	for _, pieces := range []int{2, 3} {
		game, starts := newGame(t, pieces), uint64(0)
		for range game.Starts() {
			starts++
		}
		expect.Equal(t, "the starts", game.LeastIslands(), starts)
	}
}
