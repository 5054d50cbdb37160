package indexed

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/crab/crab/internal/gamekit/adapter"
)

// Digest sums up a plan and some seeded play from slot to slot. It tells a
// program whose rules or index differ, unless that shows only in rare positions.
func (t *Task) Digest(plan []byte) (_ []byte, err error) {
	w := t.Index.NewWalker()
	defer catch(w, &err)
	random := rand.New(rand.NewPCG(1, 2))
	starts, err := t.someStarts(random)
	if err != nil {
		return nil, err
	}
	digest := sha256.New()
	digest.Write(plan)
	var choices []adapter.Link
	for work := 0; work < 20_000 && len(starts) > 0; work += 1 + len(choices) {
		if len(choices) == 0 || random.IntN(100) == 0 { // play need not end
			choices = starts
		}
		at := choices[random.IntN(len(choices))]
		choices = nil
		if at.Tier < 0 || at.Index >= t.Index.Slots(at.Tier) { // the solve will name this fault
			continue
		}
		if mover, used := w.Visit(at.Tier, at.Index); used {
			result, links := w.Expand()
			choices = slices.SortedFunc(slices.Values(links), compareLinks)
			fmt.Fprintln(digest, at, t.Index.Slots(at.Tier), mover, result, w.ClassSize(), choices)
		}
	}
	return digest.Sum(nil), nil
}

func compareLinks(a, b adapter.Link) int { return cmp.Or(a.Tier-b.Tier, cmp.Compare(a.Index, b.Index)) }

// someStarts lists the first roots, and a few slots of each whole tier.
func (t *Task) someStarts(random *rand.Rand) (starts []adapter.Link, err error) {
	for root := range t.roots() {
		tier, index := t.Index.Locate(root)
		if tier < 0 {
			return nil, errNoStartIndex
		}
		starts = append(starts, adapter.Link{Tier: tier, Index: index})
		if len(starts) == 100 {
			break
		}
	}
	for _, tier := range slices.Sorted(slices.Values(t.Index.WholeTiers)) {
		slots := t.Index.Slots(tier)
		for range min(slots, 10) {
			starts = append(starts, adapter.Link{Tier: tier, Index: random.Uint64N(slots)})
		}
	}
	return starts, nil
}
