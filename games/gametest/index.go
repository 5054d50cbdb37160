package gametest

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

func (c *checker[B]) tier(p adapter.Position) int {
	if c.Tiered == nil {
		return 0
	}
	c.method = "Tier"
	return c.Tiered.Tier(p.Board.(B), p.Mover)
}

func (c *checker[B]) indexOf(p adapter.Position) uint64 { return c.Indexed.Index(p.Board.(B), p.Mover) }

func (c *checker[B]) atIndex(tier int, index uint64) (p adapter.Position, used bool) {
	p.Board, p.Mover, used = c.Indexed.AtIndex(tier, index)
	return p, used
}

func (c *checker[B]) classSize(p adapter.Position) int {
	if c.Folded == nil {
		return 1
	}
	return c.Folded.ClassSize(p.Board.(B))
}

func (c *checker[B]) twinOf(p adapter.Position) adapter.Position {
	return adapter.Position{Board: c.ColourBlind.SwapColours(p.Board.(B)), Mover: p.Mover.Opponent()}
}

func (c *checker[B]) predecessors(p adapter.Position) (before []adapter.Position) {
	for _, from := range c.Reversible.Unmoves(p.Board.(B), p.Mover, nil) {
		before = append(before, adapter.Box(from))
	}
	return before
}

func (c *checker[B]) tiers(p adapter.Position) *adapter.Fault {
	tier := c.tier(p)
	if tier < -1 {
		return faultf("Tier", "is %d, which is below -1", tier)
	}
	_, next := c.boxed.Expand(p)
	for _, to := range next {
		if c.tier(to) < tier {
			return faultf("Tier", "falls from %d to %d on the move to %q", tier, c.tier(to), c.boxed.Name(to))
		}
	}
	return nil
}

func (c *checker[B]) index(p adapter.Position) *adapter.Fault {
	if c.Indexed == nil || c.tier(p) < 0 {
		return nil
	}
	tier := c.tier(p)
	c.method = "Index, Slots or AtIndex"
	index := c.indexOf(p)
	if slots := c.Indexed.Slots(tier); index >= slots {
		return faultf("Index", "is %d, but tier %d has only %d slots", index, tier, slots)
	}
	sharers := []adapter.Position{p} // of the slot
	if c.Folded != nil {
		sharers = c.boxed.Images(p)
	}
	if size := c.classSize(p); size != len(sharers) {
		return faultf("ClassSize", "is %d, but the board has %d images", size, len(sharers))
	}
	if c.ColourBlind != nil {
		if !c.playsLikeItsTwin(p) {
			return faultf("SwapColours", "gives a position that does not play alike")
		}
		for _, image := range sharers {
			sharers = append(sharers, c.twinOf(image))
		}
	}
	for _, sharer := range sharers {
		if c.tier(sharer) != tier || c.indexOf(sharer) != index {
			return faultf("Index", "differs from that of %q, which should share it", c.boxed.Name(sharer))
		}
	}
	if owner, used := c.atIndex(tier, index); !used || !slices.Contains(sharers, owner) {
		return faultf("AtIndex", "does not give back this position for its index, %d", index)
	}
	return cmp.Or(c.wholeTiers(tier, index), c.slotPlay(tier, index))
}

func (c *checker[B]) playsLikeItsTwin(p adapter.Position) bool {
	result, next := c.boxed.Bridges(p)
	twinResult, twinNext := c.boxed.Bridges(c.twinOf(p))
	if winner, won := result.Winner(); won {
		result = winner.Opponent().Wins()
	}
	lacksTwin := func(to adapter.Position) bool { return !slices.Contains(twinNext, c.twinOf(to)) }
	return twinResult == result && len(twinNext) == len(next) && !slices.ContainsFunc(next, lacksTwin)
}

// wholeTiers also looks at a few slots beside a used one, since the solver
// takes each that AtIndex accepts for an island.
func (c *checker[B]) wholeTiers(tier int, near uint64) *adapter.Fault {
	if c.Exhaustive == nil || c.Exhaustive.WholeTiers() == nil {
		return nil
	}
	if !slices.Contains(c.Exhaustive.WholeTiers(), tier) {
		return faultf("WholeTiers", "leaves out tier %d", tier)
	}
	for index := near + 1; index < min(near+8, c.Indexed.Slots(tier)); index++ {
		if p, used := c.atIndex(tier, index); used && (c.tier(p) != tier || c.indexOf(p) != index) {
			return faultf("AtIndex", "gives a position for slot %d of tier %d that has another", index, tier)
		}
	}
	return nil
}

func (c *checker[B]) slotPlay(tier int, index uint64) *adapter.Fault {
	if c.SlotPlayer == nil {
		return nil
	}
	p, _ := c.atIndex(tier, index)
	var at games.SlotPlay
	// agrees compares at with what the boards say.
	agrees := func(others []adapter.Position, tierOf func(adapter.Position) int) bool {
		want, got := map[games.SlotMove]bool{}, map[games.SlotMove]bool{}
		for _, other := range others {
			want[games.SlotMove{Tier: tierOf(other), Index: c.indexOf(other), Again: other.Mover == p.Mover}] = true
		}
		for _, move := range at.Moves {
			got[move] = true
		}
		return at.Mover == p.Mover && at.ClassSize == c.classSize(p) && maps.Equal(got, want)
	}
	result, next := c.boxed.Expand(p)
	c.method = "SlotPlayer"
	c.SlotPlayer.SlotPlayer()(tier, index, &at)
	if at.Unused || !agrees(next, c.tier) || at.Result != result && at.Result != c.boxed.Declared(p) {
		return faultf("SlotPlayer", "does not say what the other methods do; "+
			"if it comes from an embedded game with other rules, hold that game in a named field")
	}
	if c.SlotReverser == nil || c.Reversible == nil {
		return nil
	}
	before := c.predecessors(p)
	c.method = "SlotReverser"
	c.SlotReverser.SlotReverser()(tier, index, &at)
	if !agrees(before, func(adapter.Position) int { return tier }) {
		return faultf("SlotReverser", "does not say what Unmoves does")
	}
	return nil
}

func (c *checker[B]) unmoves(p adapter.Position) *adapter.Fault {
	if c.Reversible == nil || c.tier(p) < 0 {
		return nil
	}
	tier := c.tier(p)
	before := func(p adapter.Position) []adapter.Position {
		c.method = "Unmoves"
		return c.predecessors(p)
	}
	_, next := c.boxed.Expand(p)
	for _, to := range next {
		if c.tier(to) == tier && !slices.Contains(before(to), p) {
			return faultf("Unmoves", "does not lead back here from %q", c.boxed.Name(to))
		}
	}
	for _, from := range before(p) {
		result, next := c.boxed.Expand(from)
		if c.tier(from) != tier || result == games.Ongoing && !slices.Contains(next, p) {
			return faultf("Unmoves", "gives %q, which has no move to here within the tier", c.boxed.Name(from))
		}
	}
	return nil
}
