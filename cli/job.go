package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/flagvalue"
	"github.com/crab/crab/internal/limit"
)

// job is what the commands that take a game have in common: their flags, and
// the steps from the game's name to its solution.
type job struct {
	*app
	output
	position, moves string
	z, ids, engine  choice
	// table is the .crab file to solve into, if there is one.
	table     string
	weights   weightsFlag
	symmetry  bool
	workers   uint
	maxMemory flagvalue.ByteSize
	timeout   flagvalue.TimeLimit
}

// newJob gives a command the common flags, and runs it under their limits.
func (a *app) newJob(cmd *cobra.Command, formats []string, run func(context.Context, *job, []string) error) *cobra.Command {
	j := &job{app: a, z: oneOf("max", "min", "score"), ids: oneOf("en", "es"), engine: oneOf("automatic", "compact", "tuned")}
	flags := cmd.Flags()
	flags.SortFlags = false
	j.output.addFlags(flags, formats)
	flags.StringVar(&j.position, "position", "", "start from this position")
	flags.StringVar(&j.moves, "moves", "", `play these moves first, such as "b2 a1"`)
	flags.Var(&j.z, "z", "index a trap by its highest or lowest P, or rank draws by Z (default max)")
	flags.Var(&j.weights, "weights", "the weights of the Z score (default 1,2,4)")
	flags.Var(&j.ids, "ids", "end ids in the player to move, or as the Spanish text does (default en)")
	flags.BoolVar(&j.symmetry, "symmetry", false, "solve symmetric positions as one")
	flags.Var(&j.engine, "engine", "how to solve (default automatic)")
	flags.UintVar(&j.workers, "workers", 0, "how many cores to use (default all)")
	flags.Var(&j.maxMemory, "max-memory", "stop rather than use more (default half of the free memory, up to 4GiB)")
	flags.Var(&j.timeout, "timeout", "stop after this long")
	if cmd.Args == nil {
		cmd.Args = oneArgument("GAME")
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Name() == "solve" && strings.EqualFold(filepath.Ext(j.path), ".crab") {
			j.table, j.path = j.path, ""
		}
		if err := j.output.check(); err != nil {
			return err
		}
		ctx, release := j.limited(cmd.Context())
		defer release()
		return run(ctx, j, args)
	}
	return a.acceptGoFiles(cmd)
}

// baseMemory is about what the process takes before it solves anything.
const baseMemory = 40 << 20

func (j *job) limited(ctx context.Context) (_ context.Context, release func()) {
	// Near the limit, collect garbage rather than ask the system for more.
	soft := int64(j.maxMemory)
	if soft == 0 {
		soft = limit.DefaultMemory()
	}
	debug.SetMemoryLimit(soft + baseMemory)
	if j.timeout == 0 {
		return ctx, func() {}
	}
	allowed := time.Duration(j.timeout)
	return context.WithTimeoutCause(ctx, allowed, limit.Errorf("the time limit of %v was reached", allowed))
}

func (j *job) open(ctx context.Context, spec string) (*analysis.Game, error) {
	game, err := j.games.Open(ctx, spec)
	if err != nil {
		return nil, err
	}
	for _, warning := range game.Warnings {
		j.say(fmt.Sprintf("warning: %s: %s", spec, warning))
	}
	return game, nil
}

// openAt opens a game and finds the position that the flags name, or its start.
func (j *job) openAt(ctx context.Context, spec string) (*analysis.Game, analysis.Position, error) {
	game, err := j.open(ctx, spec)
	if err != nil {
		return nil, analysis.Position{}, err
	}
	start, err := game.Position(ctx, j.position, j.moves)
	return game, start, err
}

func (j *job) solveOptions() []dst.Option {
	opts := []dst.Option{dst.WithEngine(dst.Engine(j.engine.index)), dst.WithIDs(dst.IDStyle(j.ids.index)),
		dst.WithWorkers(int(min(j.workers, 1024))), dst.WithMaxMemory(int64(j.maxMemory))}
	if j.z.set { // else a stored table has its own
		opts = append(opts, dst.WithZ(dst.ZRule(j.z.index)))
	}
	if j.weights.weights != nil {
		opts = append(opts, dst.WithWeights(*j.weights.weights))
	}
	if j.symmetry {
		opts = append(opts, dst.WithSymmetry())
	}
	return opts
}

func (j *job) solve(ctx context.Context, spec string) (solved *analysis.Analysis, err error) {
	game, err := j.open(ctx, spec)
	if err != nil {
		return nil, err
	}
	var start *analysis.Position
	if j.position != "" || j.moves != "" {
		p, err := game.Position(ctx, j.position, j.moves)
		if start = &p; err != nil {
			return nil, err
		}
	}
	switch {
	case j.table != "":
		solved, err = game.SolveTo(ctx, j.table, start, j.solveOptions()...)
	case start == nil:
		solved, err = game.Solve(ctx, j.solveOptions()...)
	default:
		solved, err = game.SolveFrom(ctx, *start, j.solveOptions()...)
	}
	if errors.Is(err, dst.ErrLimit) {
		err = fmt.Errorf("cannot solve %s: %w\n%s", spec, err, j.advice(ctx))
	}
	return solved, err
}

// advice says what to try after a limit was reached.
func (j *job) advice(ctx context.Context) string {
	raise, fold := "--max-memory", ""
	if ctx.Err() != nil {
		raise = "--timeout"
	}
	if !j.symmetry {
		fold = " --symmetry,"
	}
	return fmt.Sprintf("Try a smaller game (\"crab games\" lists the options), a later position (--moves or --position),%s or a higher %s.", fold, raise)
}
