package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/internal/command"
	"github.com/crab/crab/reports"
)

// checkFlags are the flags of the cross-check, which reports have too.
type checkFlags struct{ crosscheck.Options }

func (f *checkFlags) add(flags *pflag.FlagSet, defaultNodes string) {
	flags.StringSliceVar(&f.Solvers, "solvers", nil, "of "+strings.Join(crosscheck.Names(), ", ")+" (default the first three)")
	flags.Int64Var(&f.Budget.Nodes, "budget", 0, "the most nodes for each solver (default "+defaultNodes+")")
	flags.Int64Var(&f.Sample, "sample", 0, fmt.Sprintf("check a sample of this size (by default only of a game of over %d islands)", crosscheck.DefaultSample))
	flags.Uint64Var(&f.Seed, "seed", 1, "the seed of the sample")
}

func (f *checkFlags) options(j *job) (crosscheck.Options, error) {
	f.Budget.Bytes = int64(j.maxMemory)
	for i, name := range f.Solvers {
		if f.Solvers[i] = strings.ToLower(strings.TrimSpace(name)); !slices.Contains(crosscheck.Names(), f.Solvers[i]) {
			return f.Options, fmt.Errorf("there is no solver %q; the solvers are %s", name, strings.Join(crosscheck.Names(), ", "))
		}
	}
	return f.Options, nil
}

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check GAME",
		Short: "Compare the DST with WhoWillWin and Zermelo's search, position by position",
		Example: `  crab check fingers
  crab check tictactoe --solvers dst,zermelo-plain,dst-literal`,
	}
	var flags checkFlags
	flags.add(cmd.Flags(), "200 million")
	return a.newJob(cmd, solveFlags, dataFormats, func(ctx context.Context, j *job, args []string) error {
		opts, err := flags.options(j)
		if err != nil {
			return err
		}
		solved, err := j.solve(ctx, args[0])
		if err != nil {
			return err
		}
		report, err := solved.Check(ctx, opts)
		if err != nil {
			return err
		}
		switch err := j.emit(reports.CrossCheck(report)); {
		case err != nil:
			return err
		case report.Status() == crosscheck.Disagree:
			return errDisagreement
		case report.Status() == crosscheck.Incomplete:
			return exitError{command.Limit, "the check is incomplete; try a higher --budget or --max-memory"}
		}
		return nil
	})
}

var errDisagreement = exitError{command.Failed, "the solvers disagree"}
