package reports

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/reports/internal/balance"
)

const (
	// surveyedMoves is about how many moves a survey looks at. Beyond that it takes a sample.
	surveyedMoves = 400_000
	examplesKept  = 4
)

// survey is what one pass over a solution finds.
type survey struct {
	byDistance, byDepth histogram
	longestWins         leaders
	noDepths            bool // the engine does not know them

	// The rest needs the moves of an island, and is of those that were examined.
	examined, unfinished int64
	moves, mostMoves     int64
	traps, highestZ      leaders
	// choices counts the islands with several moves that are not lost, and narrow
	// those of them where just one keeps the outcome.
	choices, narrow int64
	narrowest       leaders

	// model is nil if there is no start. The survey teaches it the moves, if it looks at them all.
	model   *balance.Model
	teaches bool
}

// leaders keeps the islands with the highest values; of equal ones, the first.
type leaders []leader

type leader struct {
	island
	value float64
	// move is the one to point out, if there is one.
	move *move
}

func (l *leaders) offer(candidate leader) {
	at := len(*l)
	for at > 0 && (*l)[at-1].value < candidate.value {
		at--
	}
	if at == examplesKept {
		return
	}
	// A mirror image would teach nothing new.
	for _, image := range candidate.Images() {
		if slices.ContainsFunc(*l, func(kept leader) bool { return kept.Board == image && kept.Mover == candidate.Mover }) {
			return
		}
	}
	*l = slices.Insert(*l, at, candidate)
	*l = (*l)[:min(len(*l), examplesKept)]
}

// histogram counts islands by a number and by result. Its bins widen as needed.
type histogram struct {
	shift int
	bins  [][4]int64
}

const mostBins = 64

func (h *histogram) add(n int, result games.Result) {
	for n>>h.shift >= mostBins {
		wider := make([][4]int64, (len(h.bins)+1)/2)
		for i, bin := range h.bins {
			for r, count := range bin {
				wider[i/2][r] += count
			}
		}
		h.bins, h.shift = wider, h.shift+1
	}
	for len(h.bins) <= n>>h.shift {
		h.bins = append(h.bins, [4]int64{})
	}
	h.bins[n>>h.shift][result]++
}

// surveyOf also prepares the model of balance, if that is wanted.
func surveyOf(ctx context.Context, s *solution, forBalance bool) (*survey, error) {
	if err := needWhole(s, "a survey of the islands"); err != nil {
		return nil, err
	}
	v, random := &survey{}, rand.New(rand.NewPCG(1, 2))
	share := surveyedMoves / float64(max(s.Totals().Bridges, s.Totals().Islands))
	if start, err := s.Start(); err == nil && forBalance {
		v.model = balance.New(s, start)
		v.teaches = share >= 1
	}
	for at, err := range allIslands(ctx, s, "surveying islands") {
		if err != nil {
			return nil, err
		}
		if depth := at.Depth(); depth >= 0 {
			v.byDepth.add(depth, at.Verdict.Result)
		} else {
			v.noDepths = true
		}
		if at.Label.Kind != dst.T {
			v.byDistance.add(at.Verdict.Plies, at.Verdict.Result)
		}
		if at.Verdict.Over {
			continue
		}
		if v.unfinished++; at.Label.Kind != dst.T {
			v.longestWins.offer(leader{island: at, value: float64(at.Verdict.Plies)})
		}
		if share >= 1 || random.Float64() < share {
			if err := v.examine(at); err != nil {
				return nil, err
			}
		}
	}
	return v, nil
}

func (v *survey) examine(at island) error {
	moves, err := at.Moves()
	if err != nil {
		return err
	}
	if v.teaches {
		v.model.Learn(at, moves)
	}
	v.examined, v.moves, v.mostMoves = v.examined+1, v.moves+int64(len(moves)), max(v.mostMoves, int64(len(moves)))
	good := keeping(moves)
	if len(moves) > 1 && at.Label.Kind != dst.G {
		if v.choices++; good == 1 {
			v.narrow++
			// Of equally many moves, the longer win is the harder to see.
			v.narrowest.offer(leader{at, float64(len(moves)) + 1 - 1/float64(at.Verdict.Plies+1), &moves[0]})
		}
	}
	if at.Label.Kind != dst.T || good == len(moves) {
		return nil
	}
	v.traps.offer(leader{at, float64(moves[good].Value.Index), &moves[good]})
	score, err := at.Score()
	v.highestZ.offer(leader{at, score, &moves[0]})
	return err
}

// keeping counts the moves that keep the outcome. They come first.
func keeping(moves []move) (n int) {
	for n < len(moves) && moves[n].Value.Kind == moves[0].Value.Kind {
		n++
	}
	return n
}
