package reports

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
)

// allIslands lists a solution's islands, shows progress, and stops when ctx ends.
func allIslands(ctx context.Context, s *solution, stage string) iter.Seq2[island, error] {
	return func(yield func(island, error) bool) {
		meter, done := progress.Start(ctx, stage, s.Totals().Islands), int64(0)
		for at, err := range s.Islands() {
			if err == nil {
				err = cmp.Or(meter.Err(), meter.Tick(done)) // one island can take long
			}
			if done++; !yield(at, err) || err != nil {
				return
			}
		}
	}
}

// selection is the islands that TableOptions asks for. It keeps the context
// because its rows are made only as they are written.
type selection struct {
	TableOptions
	ctx      context.Context
	solution *solution
	// key is nil for the order of the ids. NaN stands for no value.
	key        func(island) (float64, error)
	descending bool
}

var labelPattern = regexp.MustCompile(`^[GPT](0|[1-9][0-9]*)?$|^T\?$`)

// Validate reports options that [Table] would refuse.
func (o TableOptions) Validate() error {
	for _, label := range o.Labels {
		if !labelPattern.MatchString(strings.ToUpper(strings.TrimSpace(label))) {
			return fmt.Errorf("%q is not a label; write G, P or T, or one with its index such as P6", label)
		}
	}
	if _, ok := sortKeys[strings.TrimPrefix(o.Sort, "-")]; !ok {
		return fmt.Errorf("cannot sort by %q; sort by id, label, plies, depth, moves, z or score", o.Sort)
	}
	if o.Limit < -1 {
		return fmt.Errorf("the limit cannot be %d rows", o.Limit)
	}
	return nil
}

func newSelection(ctx context.Context, s *solution, opts TableOptions) (*selection, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	if (opts.Depth != nil || strings.HasSuffix(opts.Sort, "depth")) && s.Effort().Engine == dst.Tuned.String() {
		return nil, errors.New("the tuned path does not know depths; solve with the compact engine to filter or sort by them")
	}
	opts.Labels = slices.Clone(opts.Labels)
	for i, label := range opts.Labels {
		opts.Labels[i] = strings.ToUpper(strings.TrimSpace(label))
	}
	name, descending := strings.CutPrefix(opts.Sort, "-")
	return &selection{opts, ctx, s, sortKeys[name], descending}, nil
}

// under is the same selection, for rows that are made under another context.
func (sel *selection) under(ctx context.Context) *selection {
	other := *sel
	other.ctx = ctx
	return &other
}

var sortKeys = map[string]func(island) (float64, error){
	"": nil, "id": nil,
	"label": func(at island) (float64, error) { return float64(at.Label.Kind)*(1<<32) + float64(at.Label.Index), nil },
	"depth": func(at island) (float64, error) { return float64(at.Depth()), nil },
	"plies": func(at island) (float64, error) {
		return valueIf(at.Label.Kind != dst.T, float64(at.Verdict.Plies)), nil
	},
	"z": func(at island) (float64, error) {
		return valueIf(at.Verdict.Result == games.Draw, float64(at.Label.Index)), nil
	},
	"moves": func(at island) (float64, error) {
		moves, err := at.Moves()
		return float64(len(moves)), err
	},
	"score": func(at island) (float64, error) {
		score, err := at.Score()
		return valueIf(at.Label.Kind == dst.T, score), err
	},
}

func valueIf(has bool, value float64) float64 {
	if has {
		return value
	}
	return math.NaN()
}

func (sel *selection) filtered() bool {
	return len(sel.Labels) > 0 || sel.Result != games.Ongoing || sel.Turn != nil || sel.Depth != nil
}

func (sel *selection) matches(at island) bool {
	return (len(sel.Labels) == 0 || slices.Contains(sel.Labels, at.Label.Kind.String()) || slices.Contains(sel.Labels, at.Label.String())) &&
		(sel.Result == games.Ongoing || sel.Result == at.Verdict.Result) &&
		(sel.Turn == nil || *sel.Turn == at.Mover) &&
		(sel.Depth == nil || at.Depth() <= *sel.Depth)
}

func (sel *selection) matching(yield func(island, error) bool) {
	for at, err := range allIslands(sel.ctx, sel.solution, "listing islands") {
		if (err != nil || sel.matches(at)) && !yield(at, err) {
			return
		}
	}
}

func (sel *selection) count() (n int64, err error) {
	if !sel.filtered() {
		return sel.solution.Totals().Islands, nil
	}
	for _, err = range sel.matching {
		n++
	}
	return n, err
}

// islands lists the first rows in order, or all if that is not positive.
func (sel *selection) islands(rows int) iter.Seq2[island, error] {
	if sel.Bridges {
		rows = -1 // the limit is on bridges, and an island may have none
	}
	if sel.key == nil && !sel.descending {
		return firstRows(sel.matching, rows)
	}
	return func(yield func(island, error) bool) {
		sorted, err := sel.sorted(rows)
		if err != nil {
			yield(island{}, err)
			return
		}
		meter := progress.Start(sel.ctx, "writing rows", int64(len(sorted)))
		for i, row := range sorted {
			at, err := sel.solution.At(row.Board, row.Mover)
			if err = cmp.Or(err, meter.Update(int64(i))); !yield(at, err) || err != nil {
				return
			}
		}
	}
}

type keyed struct {
	games.Position[dst.Board]
	key float64
}

func (sel *selection) sorted(rows int) (kept []keyed, err error) {
	trim := func() {
		slices.SortStableFunc(kept, func(a, b keyed) int { return cmp.Compare(a.key, b.key) })
		if rows > 0 {
			kept = kept[:min(len(kept), rows)]
		}
	}
	meter, seen := progress.Start(limit.WithBudget(sel.ctx, 0), "sorting", 0), 0
	for at, err := range sel.matching {
		seen++
		key := float64(seen)
		if err == nil && sel.key != nil {
			key, err = sel.key(at)
		}
		if err == nil {
			kept, err = progress.Grow(meter, kept, 1)
		}
		switch {
		case err != nil:
			return nil, err
		case math.IsNaN(key):
			key = math.Inf(1)
		case sel.descending:
			key = -key
		}
		if kept = append(kept, keyed{at.Position, key}); rows > 0 && len(kept) >= 2*rows+1024 {
			trim()
		}
	}
	trim()
	return kept, nil
}
