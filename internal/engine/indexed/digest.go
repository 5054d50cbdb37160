package indexed

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/crab/crab/internal/gamekit/adapter"
)

// Digest sums up the plan and some seeded play from slot to slot. It tells a
// program whose rules or index differ, unless that shows only in rare positions.
func (t Task) Digest() (_ []byte, err error) {
	w := t.Game.walker()
	defer func() {
		if cause := recover(); cause != nil {
			err = adapter.FaultOf(cause, "code", w.name())
		}
	}()
	random := rand.New(rand.NewPCG(1, 2))
	var starts []Link
	for root := range t.Roots {
		if tier, index := t.Game.Locate(root); tier < 0 {
			return nil, unsuited("a start has no index")
		} else if starts = append(starts, Link{Tier: tier, Index: index}); len(starts) == 100 {
			break
		}
	}
	for _, tier := range slices.Sorted(slices.Values(t.Game.Whole)) {
		for range min(t.Game.slots(tier), 10) {
			starts = append(starts, Link{Tier: tier, Index: random.Uint64N(t.Game.slots(tier))})
		}
	}
	digest := sha256.New()
	digest.Write(t.Plan)
	var choices []Link
	for work := 0; work < 20_000 && len(starts) > 0; work += 1 + len(choices) {
		if len(choices) == 0 || random.IntN(100) == 0 { // play need not end
			choices = starts
		}
		at := choices[random.IntN(len(choices))]
		choices = nil
		if at.Tier < 0 || at.Index >= t.Game.slots(at.Tier) { // the solve will name this fault
			continue
		}
		if mover, used := w.visit(at.Tier, at.Index); used {
			result, links := w.expand()
			choices = slices.SortedFunc(slices.Values(links), func(a, b Link) int { return cmp.Or(a.Tier-b.Tier, cmp.Compare(a.Index, b.Index)) })
			fmt.Fprintln(digest, at, t.Game.slots(at.Tier), mover, result, w.classSize(), choices)
		}
	}
	return digest.Sum(nil), nil
}
