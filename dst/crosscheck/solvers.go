package crosscheck

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/alphabeta"
	"github.com/crab/crab/dst/mcts"
	"github.com/crab/crab/dst/pn"
	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/dst/whowillwin"
	"github.com/crab/crab/dst/zermelo"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// builtIns is the table of solvers. [Names], [Options.Solvers] and the flag
// --solvers all follow it, so a new solver needs only its entry here.
func builtIns[B comparable]() []builtIn[B] {
	return []builtIn[B]{
		{name: "dst"},
		search("whowillwin", whowillwin.Memoised[B]),
		search("zermelo", zermelo.Memoised[B]),
		search("whowillwin-plain", whowillwin.Plain[B]),
		search("zermelo-plain", zermelo.Plain[B]),
		{"alphabeta", alphaBeta[B]},
		search("pn", pn.New[B]),
		{"mcts", monteCarlo[B]},
		unsound[B]("dst-literal", pickUnanimous),
		unsound[B]("dfs-naive", pickBest),
		{"rules", rulePlayer[B]},
	}
}

// usualSolvers is how many of the first entries run when none is named.
const usualSolvers = 3

// builtIn makes a solver once it is asked for. The DST, which has done its work already, has no build.
type builtIn[B comparable] struct {
	name  string
	build func(context.Context, games.Game[B], setting) (boxedSolver, error)
}

// setting is what a solver may need beside the game.
type setting struct {
	boxed *adapter.Game
	seed  uint64
	// outcomeAlone spares a search the distance.
	outcomeAlone bool
}

// Names lists the built-in solvers. The last three are known to be wrong, and
// show that the check can fail: dst-literal reads the rule for P as its authors
// wrote it, dfs-naive remembers draws that rest on a repeat, and rules plays a
// game of lines by the Backward Algorithm's rules, unrepaired.
func Names() (names []string) {
	for _, entry := range builtIns[dst.Board]() {
		names = append(names, entry.name)
	}
	return names
}

// IsSound is false for the built-in solvers that are known to be wrong.
func IsSound(name string) bool {
	const wrongSolvers = 3
	names := Names()
	return !slices.Contains(names[len(names)-wrongSolvers:], name)
}

func newBuiltIn[B comparable](ctx context.Context, name string, game games.Game[B], s setting) (boxedSolver, error) {
	i := slices.Index(Names(), name)
	if i < 0 {
		return boxedSolver{}, fmt.Errorf("there is no solver %q; the solvers are %s", name, strings.Join(Names(), ", "))
	}
	if build := builtIns[B]()[i].build; build != nil {
		return build(ctx, game, s)
	}
	return boxedSolver{name: name}, nil
}

// search is the entry for a solver that takes any game. It may run beside
// another, so its answers must tell its own memory in [dst.Answer.Bytes].
func search[B comparable, S Solver[B]](name string, newSolver func(games.Game[B]) S) builtIn[B] {
	return builtIn[B]{name, func(_ context.Context, game games.Game[B], _ setting) (boxedSolver, error) {
		solver := box(newSolver(game))
		solver.parallel = true
		solver.inPart = partSolvers[name]
		return solver, nil
	}}
}

// alphaBeta is the search that can give a distance.
func alphaBeta[B comparable](ctx context.Context, game games.Game[B], s setting) (boxedSolver, error) {
	newSolver := func(game games.Game[B]) Solver[B] {
		if s.outcomeAlone {
			return outcomeSolver[B]{alphabeta.New(game)}
		}
		return alphabeta.New(game)
	}
	return search("alphabeta", newSolver).build(ctx, game, s)
}

// outcomeSolver is alpha-beta without the distance.
type outcomeSolver[B comparable] struct{ search *alphabeta.Solver[B] }

func (s outcomeSolver[B]) Name() string { return s.search.Name() }

func (s outcomeSolver[B]) Solve(ctx context.Context, p games.Position[B], limits dst.Budget) (dst.Answer[B], error) {
	return s.search.Outcome(ctx, p, limits)
}

// monteCarlo is the search that takes a seed.
func monteCarlo[B comparable](ctx context.Context, game games.Game[B], s setting) (boxedSolver, error) {
	seeded := func(game games.Game[B]) *mcts.Solver[B] { return mcts.New(game, mcts.Options{Seed: s.seed}) }
	return search("mcts", seeded).build(ctx, game, s)
}

func rulePlayer[B comparable](ctx context.Context, game games.Game[B], _ setting) (boxedSolver, error) {
	list, err := rules.Derive(ctx, game, 0)
	if err != nil {
		return boxedSolver{}, err
	}
	player, err := rules.NewPlayer(game, list.Rules)
	return box(player), err
}

// boxedSolver is a solver with its board type hidden. The DST has no solve.
type boxedSolver struct {
	name  string
	solve func(context.Context, adapter.Position, dst.Budget) (boxedAnswer, error)
	// parallel marks one that tells its own memory, and so may run beside another.
	parallel bool
	// inPart is nil unless it can search a part of the game.
	inPart func(*nearby) Solver[int32]
}

// Name implements [Solver].
func (s boxedSolver) Name() string { return s.name }

// Solve implements [Solver]. It turns a panic into an error.
func (s boxedSolver) Solve(ctx context.Context, p adapter.Position, limits dst.Budget) (_ boxedAnswer, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *adapter.Fault:
			err = cause
		default:
			err = panicError{cause}
		}
	}()
	return s.solve(ctx, p, limits)
}

// panicError is a panic in a solver's own code.
type panicError struct{ cause any }

func (e panicError) Error() string { return fmt.Sprintf("the solver panicked: %v", e.cause) }

// within is the solver for these parts of the game alone, if it can be.
func (s boxedSolver) within(parts map[adapter.Position]*nearby) boxedSolver {
	if s.inPart == nil {
		return s
	}
	s.solve = func(ctx context.Context, p adapter.Position, limits dst.Budget) (boxedAnswer, error) {
		answer, err := s.inPart(parts[p]).Solve(ctx, games.Position[int32]{Mover: p.Mover}, limits)
		return boxedAnswer{Result: answer.Result, Nodes: answer.Nodes, Bytes: answer.Bytes}, err
	}
	return s
}

type boxedAnswer = dst.Answer[adapter.Board]

func box[B comparable](solver Solver[B]) boxedSolver {
	solve := func(ctx context.Context, p adapter.Position, limits dst.Budget) (boxedAnswer, error) {
		typed, err := solver.Solve(ctx, adapter.Unbox[B](p), limits)
		return typed.Untyped(), err
	}
	return boxedSolver{name: solver.Name(), solve: solve}
}
