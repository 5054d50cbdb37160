package gametest

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

func (c *checker[B]) hints(p adapter.Position) *adapter.Fault {
	hinter, ok := c.game.(games.Hinter[B])
	if !ok {
		return nil
	}
	c.method = "Hint"
	_, next := c.rules.Expand(p)
	for _, to := range next {
		if first := hinter.Hint(p.Board.(B), p.Mover, to.Board.(B)); first != hinter.Hint(p.Board.(B), p.Mover, to.Board.(B)) {
			return faultf(c.method, adapter.VariesProblem)
		}
	}
	return nil
}

func (c *checker[B]) codec(p adapter.Position) *adapter.Fault {
	codec, ok := c.game.(games.Codec[B])
	if !ok {
		return nil
	}
	c.method = "AppendBoard or DecodeBoard"
	data := codec.AppendBoard([]byte{0xff}, p.Board.(B))
	if len(data) == 0 || data[0] != 0xff {
		return faultf("AppendBoard", "does not append to buf")
	}
	if board, err := codec.DecodeBoard(data[1:]); err != nil || board != p.Board {
		return faultf("DecodeBoard", "does not give back the board that AppendBoard stored")
	}
	return nil
}

func (c *checker[B]) tier(p adapter.Position) int {
	tiered, ok := c.game.(games.Tiered[B])
	if !ok {
		return 0
	}
	c.method = "Tier"
	return tiered.Tier(p.Board.(B), p.Mover)
}

func (c *checker[B]) tiers(p adapter.Position) *adapter.Fault {
	tier := c.tier(p)
	if tier < -1 {
		return faultf("Tier", "is %d, which is below -1", tier)
	}
	_, next := c.rules.Expand(p)
	for _, to := range next {
		if c.tier(to) < tier {
			return faultf("Tier", "falls from %d to %d on the move to %q", tier, c.tier(to), c.rules.Name(to))
		}
	}
	return nil
}

func (c *checker[B]) index(p adapter.Position) *adapter.Fault {
	indexed, ok := c.game.(games.Indexed[B])
	if !ok {
		return nil
	}
	tier := c.tier(p)
	if tier < 0 {
		return nil
	}
	c.method = "Index, Slots or AtIndex"
	index, slots := indexed.Index(p.Board.(B), p.Mover), indexed.Slots(tier)
	if index >= slots {
		return faultf("Index", "is %d, but tier %d has only %d slots", index, tier, slots)
	}
	sharers := []adapter.Position{p}
	if folded, ok := c.game.(games.Folded[B]); ok {
		if sharers = c.rules.Images(p); folded.ClassSize(p.Board.(B)) != len(sharers) {
			return faultf("ClassSize", "is %d, but the board has %d images", folded.ClassSize(p.Board.(B)), len(sharers))
		}
	}
	if blind, ok := c.game.(games.ColourBlind[B]); ok {
		if fault := c.twin(blind, p); fault != nil {
			return fault
		}
		for _, image := range sharers {
			sharers = append(sharers, swapped(blind, image))
		}
	}
	for _, sharer := range sharers {
		if c.tier(sharer) != tier || indexed.Index(sharer.Board.(B), sharer.Mover) != index {
			return faultf("Index", "differs from that of %q, which should share it", c.rules.Name(sharer))
		}
	}
	if board, mover, ok := indexed.AtIndex(tier, index); !ok || !slices.Contains(sharers, adapter.Position{Board: board, Mover: mover}) {
		return faultf("AtIndex", "does not give back this position for its index, %d", index)
	}
	return cmp.Or(c.wholeTiers(tier, indexed, index), c.slotPlay(tier, indexed, index))
}

func (c *checker[B]) slotPlay(tier int, indexed games.Indexed[B], index uint64) *adapter.Fault {
	player, ok := c.game.(games.SlotPlayer)
	if !ok {
		return nil
	}
	board, mover, _ := indexed.AtIndex(tier, index)
	result, next := c.rules.Expand(adapter.Position{Board: board, Mover: mover})
	size, want := 1, map[games.SlotMove]bool{}
	if folded, ok := c.game.(games.Folded[B]); ok {
		size = folded.ClassSize(board)
	}
	for _, to := range next {
		want[games.SlotMove{Tier: c.tier(to), Index: indexed.Index(to.Board.(B), to.Mover), Again: to.Mover == mover}] = true
	}
	c.method = "SlotPlayer"
	at, got := games.SlotPlay{}, map[games.SlotMove]bool{}
	player.SlotPlayer()(tier, index, &at)
	for _, move := range at.Moves {
		got[move] = true
	}
	if at.Unused || at.Mover != mover || at.ClassSize != size || !maps.Equal(got, want) || at.Result != result && at.Result != c.game.Result(board, mover) {
		return faultf(c.method, "does not say what the other methods do")
	}
	reverser, reversesSlots := c.game.(games.SlotReverser)
	reversible, reverses := c.game.(games.Reversible[B])
	if !reversesSlots || !reverses {
		return nil
	}
	clear(want)
	clear(got)
	for _, from := range reversible.Unmoves(board, mover, nil) {
		want[games.SlotMove{Tier: tier, Index: indexed.Index(from.Board, from.Mover), Again: from.Mover == mover}] = true
	}
	c.method = "SlotReverser"
	reverser.SlotReverser()(tier, index, &at)
	for _, move := range at.Moves {
		got[move] = true
	}
	if at.Mover != mover || at.ClassSize != size || !maps.Equal(got, want) {
		return faultf(c.method, "does not say what Unmoves does")
	}
	return nil
}

func swapped[B comparable](game games.ColourBlind[B], p adapter.Position) adapter.Position {
	return adapter.Position{Board: game.SwapColours(p.Board.(B)), Mover: p.Mover.Opponent()}
}

func (c *checker[B]) twin(game games.ColourBlind[B], p adapter.Position) *adapter.Fault {
	result, next := c.rules.Bridges(p)
	twinResult, twinNext := c.rules.Bridges(swapped(game, p))
	if winner, won := result.Winner(); won {
		result = winner.Opponent().Wins()
	}
	if twinResult != result || len(twinNext) != len(next) ||
		slices.ContainsFunc(next, func(to adapter.Position) bool { return !slices.Contains(twinNext, swapped(game, to)) }) {
		return faultf("SwapColours", "gives a position that does not play alike")
	}
	return nil
}

// wholeTiers also looks at a few slots beside a used one, since the solver
// takes each that AtIndex accepts for an island.
func (c *checker[B]) wholeTiers(tier int, indexed games.Indexed[B], near uint64) *adapter.Fault {
	exhaustive, ok := c.game.(games.Exhaustive[B])
	if !ok || exhaustive.WholeTiers() == nil {
		return nil
	}
	if !slices.Contains(exhaustive.WholeTiers(), tier) {
		return faultf("WholeTiers", "leaves out tier %d", tier)
	}
	for index := near + 1; index < min(near+8, indexed.Slots(tier)); index++ {
		board, mover, used := indexed.AtIndex(tier, index)
		if used && (c.tier(adapter.Position{Board: board, Mover: mover}) != tier || indexed.Index(board, mover) != index) {
			return faultf("AtIndex", "gives a position for slot %d of tier %d that has another", index, tier)
		}
	}
	return nil
}

func (c *checker[B]) unmoves(p adapter.Position) *adapter.Fault {
	reversible, ok := c.game.(games.Reversible[B])
	if !ok {
		return nil
	}
	tier := c.tier(p)
	if tier < 0 {
		return nil
	}
	before := func(p adapter.Position) []games.Position[B] {
		c.method = "Unmoves"
		return reversible.Unmoves(p.Board.(B), p.Mover, nil)
	}
	_, next := c.rules.Expand(p)
	for _, to := range next {
		if c.tier(to) == tier && !slices.Contains(before(to), adapter.Unbox[B](p)) {
			return faultf("Unmoves", "does not lead back here from %q", c.rules.Name(to))
		}
	}
	for _, typed := range before(p) {
		from := adapter.Box(typed)
		if result, next := c.rules.Expand(from); c.tier(from) != tier || result == games.Ongoing && !slices.Contains(next, p) {
			return faultf("Unmoves", "gives %q, which has no move to here within the tier", c.rules.Name(from))
		}
	}
	return nil
}
