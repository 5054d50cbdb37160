// Package crosscheck runs solvers side by side and compares them with the DST
// at every position.
//
// The DST itself is checked against the local rules: each label and best move
// must follow from the labels one move on. A solver of your own joins by
// implementing [Solver].
package crosscheck

import (
	"context"
	"fmt"
	"strings"

	"github.com/crab/crab/dst"
	backward "github.com/crab/crab/dst/rules"
	"github.com/crab/crab/dst/whowillwin"
	"github.com/crab/crab/dst/zermelo"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Solver is an algorithm under test.
type Solver[B comparable] interface {
	Name() string
	// Solve is asked about the start first, then about the other positions
	// breadth first. The budget is what is left of the check's. To give up, it
	// returns an error that wraps dst.ErrLimit, or no result. Any other error
	// ends the check.
	Solve(ctx context.Context, p games.Position[B], budget dst.Budget) (dst.Answer[B], error)
}

// Options says what to check. The zero value is the usual check.
type Options struct {
	// Solvers names the built-in solvers to run; see [Names]. Nil is "dst",
	// "whowillwin" and "zermelo".
	Solvers []string
	// Sample is the most positions to compare. A larger game is sampled, with
	// Seed. The default is DefaultSample.
	Sample int64
	Seed   uint64
	// Budget is for each solver, over all positions. The default number of
	// nodes is DefaultNodes.
	Budget dst.Budget
}

// The defaults of Options.
const (
	DefaultSample = 250_000
	DefaultNodes  = 200_000_000
)

// Names lists the built-in solvers. The last three are known to be wrong, and
// show that the check can fail: dst-literal reads the rule for P as its authors
// wrote it, dfs-naive remembers draws that rest on a repeat, and rules plays a
// game of lines by the Backward Algorithm's rules, unrepaired.
func Names() []string {
	return []string{"dst", "whowillwin", "zermelo", "whowillwin-plain", "zermelo-plain", "dst-literal", "dfs-naive", "rules"}
}

// Run compares the built-in solvers that opts names, then yours, with the solution.
func Run[B comparable](ctx context.Context, solution *dst.Solution[B], opts Options, yours ...Solver[B]) (*Report, error) {
	game := solution.Game()
	if game == nil {
		return nil, errUntyped
	}
	if solution.Horizon() != nil {
		return nil, fmt.Errorf("a limited horizon cannot be checked; pass the solution that dst.Solve returned")
	}
	rules, err := adapter.New(game)
	if err != nil {
		return nil, err
	}
	if opts.Solvers == nil {
		opts.Solvers = Names()[:3]
	}
	var entrants []entrant
	for _, name := range adapter.Distinct(append([]string(nil), opts.Solvers...)) {
		var solver Solver[B]
		switch name {
		case "dst":
			entrants = append(entrants, entrant{name: name})
			continue
		case "whowillwin":
			solver = whowillwin.Memoised(game)
		case "whowillwin-plain":
			solver = whowillwin.Plain(game)
		case "zermelo":
			solver = zermelo.Memoised(game)
		case "zermelo-plain":
			solver = zermelo.Plain(game)
		case "dst-literal":
			entrants = append(entrants, enter(&literal{rules: rules}))
			continue
		case "dfs-naive":
			entrants = append(entrants, enter(&naive{rules: rules}))
			continue
		case "rules":
			list, err := backward.Derive(ctx, game, 0)
			if err != nil {
				return nil, err
			}
			player, err := backward.NewPlayer(game, list.Rules)
			if err != nil {
				return nil, err
			}
			entrants = append(entrants, enter(player))
			continue
		default:
			return nil, fmt.Errorf("there is no solver %q; the solvers are %s", name, strings.Join(Names(), ", "))
		}
		entrants = append(entrants, enter(solver))
		entrants[len(entrants)-1].sociable = true
	}
	for _, solver := range yours {
		entrants = append(entrants, enter(solver))
	}
	return run(ctx, rules, solution.Untyped(), opts, entrants)
}

// entrant is a solver with its board type hidden. The DST has no solve.
type entrant struct {
	name string
	// sociable marks one that tells its own memory, and so may run beside another.
	sociable bool
	solve    func(context.Context, adapter.Position, dst.Budget) (dst.Answer[adapter.Board], error)
}

func enter[B comparable](solver Solver[B]) entrant {
	return entrant{name: solver.Name(), solve: func(ctx context.Context, p adapter.Position, budget dst.Budget) (dst.Answer[adapter.Board], error) {
		typed, err := solver.Solve(ctx, adapter.Unbox[B](p), budget)
		answer := dst.Answer[adapter.Board]{Result: typed.Result, Plies: typed.Plies, Nodes: typed.Nodes, Bytes: typed.Bytes}
		if typed.Move != nil {
			answer.Move = new(adapter.Box(*typed.Move))
		}
		return answer, err
	}}
}
