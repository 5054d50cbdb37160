package cli

import (
	"context"
	"runtime"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/command"
	"github.com/crab/crab/internal/command/flagvalue"
	"github.com/crab/crab/internal/command/terminal"
)

// job is one run of a command that takes a game, with the flags that such commands share.
type job struct {
	*app
	output
	// ctx has the limits of the run, for the writing of its result.
	ctx             context.Context
	position, moves string
	z, ids, engine  choice
	weights         weightsFlag
	symmetry, trust bool
	workers         uint
	maxMemory       flagvalue.ByteSize
	timeout         flagvalue.TimeLimit
}

// flagGroups is a set of the shared flags. A command's help lists only those that
// it uses. It accepts the others, so that a script can give all commands the same.
type flagGroups uint8

const (
	startFlags   flagGroups = 1 << iota // --position, --moves
	rankFlags                           // --z, --weights
	idsFlag                             // --ids
	symmetryFlag                        // --symmetry
	engineFlag                          // --engine
	workersFlag                         // --workers
	budgetFlags                         // --max-memory, --timeout
	storeFlag                           // -o takes a .crab file

	limitFlags = workersFlag | budgetFlags
	solveFlags = startFlags | rankFlags | symmetryFlag | engineFlag | limitFlags
)

// flagNames leaves out those of the start: to ignore them would answer another question.
var flagNames = map[flagGroups][]string{
	rankFlags: {"z", "weights"}, idsFlag: {"ids"}, symmetryFlag: {"symmetry"}, engineFlag: {"engine"},
	workersFlag: {"workers"}, budgetFlags: {"max-memory", "timeout"},
}

// newJob gives a command the shared flags and, if it has formats, those of
// output. It runs the command under their limits.
func (a *app) newJob(cmd *cobra.Command, groups flagGroups, formats []string, run func(context.Context, *job, []string) error) *cobra.Command {
	j := &job{app: a, z: oneOf("max", "min", "score"), ids: oneOf("en", "es"), engine: oneOf("automatic", "compact", "tuned")}
	cmd.Flags().SortFlags = false
	if formats != nil {
		j.output.addFlags(cmd.Flags(), formats, groups&storeFlag != 0)
	}
	j.addFlags(cmd.Flags(), groups)
	if cmd.Args == nil {
		cmd.Args = arguments("GAME")
	}
	if cmd.ValidArgsFunction == nil {
		cmd.ValidArgsFunction = byPlace(a.completeGame)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := j.output.check(terminal.Of(j.stdout) != nil); err != nil {
			return err
		}
		if err := j.spareInputs(cmd.Flags(), args); err != nil {
			return err
		}
		if err := j.handOverGoFiles(cmd.Context(), args); err != nil {
			return err
		}
		cmd.Flags().Visit(func(flag *pflag.Flag) {
			if flag.Hidden {
				j.warnUnused(cmd.Flags(), "on "+cmd.Name(), flag.Name)
			}
		})
		j.limitCores()
		ctx, release := j.timeout.Bound(cmd.Context())
		defer release()
		return command.Supervise(ctx, int64(j.maxMemory), func(ctx context.Context) error {
			j.ctx = ctx
			return run(ctx, j, args)
		})
	}
	return cmd
}

func (j *job) addFlags(flags *pflag.FlagSet, groups flagGroups) {
	if groups&startFlags != 0 {
		flags.StringVar(&j.position, "position", "", "start from this position")
		flags.StringVar(&j.moves, "moves", "", `play these moves first, such as "b2 a1"`)
	}
	// Cobra completes a name of one letter only if it is a shorthand too.
	flags.VarP(&j.z, "z", "z", "index a trap by its highest or lowest P, or rank draws by Z (default max)")
	flags.Var(&j.weights, "weights", "the weights of the Z score (default 1,2,4)")
	flags.Var(&j.ids, "ids", "end ids in the player to move, or as the Spanish text does (default en)")
	flags.BoolVar(&j.symmetry, "symmetry", false, "take symmetric positions as one")
	flags.Var(&j.engine, "engine", "how to solve (default automatic)")
	addWorkersFlag(flags, &j.workers)
	flags.Var(&j.maxMemory, "max-memory", "stop rather than use more (default half of the free memory, up to 4GiB)")
	flags.Var(&j.timeout, "timeout", "stop after this long")
	for group, names := range flagNames {
		for _, name := range names {
			flags.Lookup(name).Hidden = groups&group == 0
		}
	}
	flags.BoolVar(&j.trust, "trust", false, "compile and run the Go source that a .crab file holds")
}

func addWorkersFlag(flags *pflag.FlagSet, workers *uint) {
	flags.UintVar(workers, "workers", 0, "the most cores to use (default all)")
}

func (j *job) workerCount() int { return int(min(j.workers, 1024)) }

// limitCores extends --workers from the solvers to all else, such as the garbage collector.
func (j *job) limitCores() {
	if workers := j.workerCount(); workers > 0 && workers < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(workers)
	}
}

func (j *job) solveOptions() []dst.Option {
	opts := []dst.Option{dst.WithEngine(dst.Engine(j.engine.index)), dst.WithIDs(dst.IDStyle(j.ids.index)),
		dst.WithWorkers(j.workerCount()), dst.WithMaxMemory(int64(j.maxMemory))}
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
