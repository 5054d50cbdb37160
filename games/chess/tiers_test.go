package chess

import (
	"slices"
	"testing"
)

func TestTiersFromHoldsAllThatMovesLeadTo(t *testing.T) {
	g := &Game{}
	later := map[int][]int{}
	for tier := range tiers {
		if _, exists := endingOf(tier); exists {
			later[tier] = g.TiersFrom(tier)
		}
	}
	for tier, listed := range later {
		for _, next := range listed {
			if slices.ContainsFunc(later[next], func(last int) bool { return !slices.Contains(listed, last) }) {
				t.Fatalf("tier %d lists %d, but not all that this leads to", tier, next)
			}
		}
		for index := uint64(0); index < g.Slots(tier); index += g.Slots(tier)/211 + 1 {
			b, mover, used := g.AtIndex(tier, index)
			if !used {
				continue
			}
			for _, to := range append(g.Moves(b, mover, nil), b) {
				if !slices.Contains(listed, g.Tier(to, mover)) {
					t.Fatalf("%s leads to a tier that is not listed", g.PositionName(b, mover))
				}
			}
		}
	}
	// A queen and a rook can be taken, one or both.
	board, mover, _ := g.ParsePosition("8/8/8/8/2r5/8/2k5/K6Q w")
	if got := g.TiersFrom(g.Tier(board, mover)); len(got) != 4 {
		t.Errorf("KQvKR leads to the tiers %v", got)
	}
}
