package crosscheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// shownFaults is how many disagreements of each solver are reported in full.
const shownFaults = 3

type island = dst.Island[dst.Board]

type comparison struct {
	rules     *adapter.Game
	solution  *dst.Solution[dst.Board]
	budget    dst.Budget
	positions []adapter.Position
}

// sheet holds one solver's answers, by their place in comparison.positions.
type sheet struct {
	Row
	results []games.Result
	faults  map[int]string
	shown   []int
}

func run(ctx context.Context, rules *adapter.Game, solution *dst.Solution[dst.Board], opts Options, entrants []entrant) (_ *Report, err error) {
	defer adapter.Catch(&err)
	switch {
	case len(entrants) == 0:
		return nil, errors.New("there is no solver to check")
	case opts.Sample < 0 || opts.Budget.Nodes < 0 || opts.Budget.Bytes < 0:
		return nil, errors.New("the sample and the budget cannot be negative")
	}
	c := &comparison{rules: rules, solution: solution, budget: opts.Budget}
	c.budget.Nodes = cmp.Or(c.budget.Nodes, DefaultNodes)
	if err := c.sample(ctx, cmp.Or(opts.Sample, DefaultSample), opts.Seed); err != nil {
		return nil, err
	}
	report := &Report{Positions: int64(len(c.positions)), Islands: solution.Totals().Islands, Seed: opts.Seed}
	sheets, err := c.examineAll(ctx, entrants, rules.Concurrent && report.Sampled())
	if err != nil {
		return nil, err
	}
	for _, s := range sheets {
		report.Solvers = append(report.Solvers, s.Row)
	}
	report.Disagreements, err = c.explain(ctx, sheets)
	return report, err
}

// examineAll takes the solvers one by one, so that each has the machine to
// itself; but a large game is worth running the recursions side by side.
func (c *comparison) examineAll(ctx context.Context, entrants []entrant, together bool) ([]*sheet, error) {
	sheets, errs := make([]*sheet, len(entrants)), make([]error, len(entrants))
	var running sync.WaitGroup
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i, e := range entrants {
		entrants[i] = entrant{} // so that its memory is free once it is done
		examine := func() {
			defer adapter.Catch(&errs[i])
			if sheets[i], errs[i] = c.examine(ctx, e); errs[i] != nil {
				errs[i] = fmt.Errorf("%s: %w", e.name, errs[i])
			}
		}
		if together && e.sociable {
			cores <- struct{}{}
			running.Go(func() { examine(); <-cores })
		} else if running.Wait(); cmp.Or(errs...) == nil {
			examine()
		}
	}
	running.Wait()
	return sheets, cmp.Or(errs...)
}

// sample takes the start, then size-1 other islands with equal chance, in order.
func (c *comparison) sample(ctx context.Context, size int64, seed uint64) error {
	left := c.solution.Totals().Islands
	meter, random := progress.Start(ctx, "choosing positions", left), rand.New(rand.NewPCG(seed, 0))
	var same []adapter.Position
	if start, err := c.solution.Start(); err == nil {
		c.positions, left = append(c.positions, start.Position), left-1
		if same = c.positions[:1]; c.solution.Settings().Symmetry {
			same = c.rules.Images(start.Position)
		}
	}
	var seen int64
	for island, err := range c.solution.Islands() {
		if seen++; err == nil {
			err = meter.Tick(seen)
		}
		if err != nil {
			return err
		}
		if slices.Contains(same, island.Position) {
			continue
		}
		if left > 0 && random.Int64N(left) < size-int64(len(c.positions)) {
			c.positions = append(c.positions, island.Position)
		}
		left--
	}
	return nil
}

func (c *comparison) examine(ctx context.Context, e entrant) (*sheet, error) {
	s := &sheet{Row: Row{Name: e.name}, results: make([]games.Result, len(c.positions)), faults: map[int]string{}}
	if e.solve != nil && !e.sociable {
		runtime.GC()
	}
	var grown int64
	memory := limit.NewMemory(ctx, c.budget.Bytes)
	meter := progress.Start(ctx, "checking "+e.name, int64(len(c.positions)))
	for i := 0; i < len(c.positions) && s.Stopped == ""; i++ {
		truth, err := c.solution.At(c.positions[i].Board, c.positions[i].Mover)
		if err = cmp.Or(err, meter.Err()); err != nil {
			return nil, err
		}
		// A solver that runs beside this one may have spent the memory.
		if err := meter.Tick(int64(i)); err != nil {
			s.Stopped = err.Error()
			break
		}
		var fault string
		result := truth.Verdict.Result
		if e.solve == nil {
			fault, err = localFault(c.rules, c.solution, truth)
		} else {
			result, fault, err = c.ask(ctx, e, truth, &s.Row)
		}
		if err != nil {
			return nil, err
		}
		if i%1024 == 0 || i == len(c.positions)-1 || s.Stopped != "" {
			grown = max(grown, memory.Peak())
		}
		s.note(i, result, fault)
	}
	if err := meter.Err(); err != nil && !errors.Is(err, dst.ErrLimit) {
		return nil, err
	}
	if s.Bytes = cmp.Or(s.Bytes, grown); e.solve == nil {
		effort := c.solution.Effort()
		s.Nodes, s.Time, s.Bytes = c.solution.Totals().Islands, effort.Time, effort.Bytes
	}
	if _, err := c.solution.Start(); err == nil {
		s.Start = s.results[0]
	}
	if s.Disagreements > 0 {
		s.Status = Disagree
	} else if s.Answered == int64(len(c.positions)) {
		s.Status = Agree
	}
	return s, nil
}

func (s *sheet) note(i int, result games.Result, fault string) {
	if s.results[i] = result; result != games.Ongoing {
		s.Answered++
	}
	if fault == "" {
		return
	}
	s.Disagreements++
	if s.faults[i] = fault; len(s.shown) < shownFaults {
		s.shown = append(s.shown, i)
	}
}

// ask puts one position to a solver, and adds what that took to its row.
func (c *comparison) ask(ctx context.Context, e entrant, truth island, row *Row) (_ games.Result, fault string, err error) {
	// With no node left, one more lets it give the answers that it remembers.
	budget := dst.Budget{Nodes: max(c.budget.Nodes-row.Nodes, 1), Bytes: c.budget.Bytes}
	began := time.Now()
	answer, err := callSolver(ctx, e, truth, budget)
	row.Time += time.Since(began)
	row.Nodes, row.Bytes = row.Nodes+answer.Nodes, max(row.Bytes, answer.Bytes)
	limited := errors.Is(err, dst.ErrLimit)
	switch {
	case err != nil && !limited:
		return games.Ongoing, "", err
	case row.Nodes > c.budget.Nodes, limited && row.Nodes == c.budget.Nodes:
		row.Stopped = "the budget of " + words.Count(c.budget.Nodes, "node", "nodes") + " ran out"
	case limited:
		row.Stopped = err.Error()
	case answer.Result != games.Ongoing:
		fault, err = faultIn(answer, truth)
		return answer.Result, fault, err
	}
	return games.Ongoing, "", nil
}

func callSolver(ctx context.Context, e entrant, truth island, budget dst.Budget) (answer dst.Answer[adapter.Board], err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *adapter.Fault:
			err = cause
		default:
			err = fmt.Errorf("the solver panicked at position %q: %v", truth.Name(), cause)
		}
	}()
	return e.solve(ctx, truth.Position, budget)
}

func faultIn(answer dst.Answer[adapter.Board], truth island) (string, error) {
	_, won := truth.Verdict.Result.Winner()
	switch {
	case answer.Result != truth.Verdict.Result:
		return "a different outcome", nil
	case won && answer.Plies != nil && *answer.Plies != truth.Verdict.Plies:
		return "a distance of " + words.Plies(*answer.Plies), nil
	case answer.Move == nil:
		return "", nil
	}
	moves, err := truth.Moves()
	switch at := slices.IndexFunc(moves, func(m dst.Move[dst.Board]) bool { return m.To.Position == *answer.Move }); {
	case at < 0:
		return "a move that is not legal", err
	case moves[at].To.Verdict.Result != answer.Result:
		return "the move " + moves[at].Name() + ", which changes the outcome", nil
	}
	return "", nil
}

func (c *comparison) explain(ctx context.Context, sheets []*sheet) ([]Disagreement, error) {
	shown := map[int]bool{}
	for _, s := range sheets {
		for _, i := range s.shown {
			shown[i] = true
		}
	}
	var disagreements []Disagreement
	for _, i := range slices.Sorted(maps.Keys(shown)) {
		p := c.positions[i]
		truth, err := c.solution.At(p.Board, p.Mover)
		if err != nil {
			return nil, err
		}
		d := Disagreement{Island: truth}
		way, err := c.rules.Search(ctx, c.solution.Starts(), func(at adapter.Position) bool { return at == p })
		if err != nil && !errors.Is(err, dst.ErrLimit) {
			return nil, err
		}
		if way != nil {
			d.From, d.Way = c.rules.Name(way[0]), c.rules.LineNames(way)
		}
		for _, s := range sheets {
			d.Claims = append(d.Claims, Claim{s.Name, s.results[i], s.faults[i]})
		}
		disagreements = append(disagreements, d)
	}
	return disagreements, nil
}
