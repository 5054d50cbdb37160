package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/reports"
)

type proveFlags struct{ budget dst.Budget }

func (a *app) proveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prove GAME",
		Short: "Find who wins one position of a large game, under a budget",
		Example: `  crab prove connect4 --moves 4455
  crab prove mnk:cols=4,rows=4,k=4 --timeout 10s --format json`,
	}
	f := &proveFlags{}
	cmd.Flags().Int64Var(&f.budget.Nodes, "budget", 0,
		"the most nodes; 0 is no limit (default 200 million, or no limit with --timeout)")
	return a.newJob(cmd, jobSpec{run: f.run, uses: []string{"position", "moves", "workers"}, formats: dataFormats})
}

func (f *proveFlags) run(ctx context.Context, j *job, args []string) error {
	f.budget.Bytes = int64(j.maxMemory)
	if !j.flags.Changed("budget") && j.timeout == 0 {
		f.budget.Nodes = crosscheck.DefaultNodes
	}
	game, start, err := j.openAt(ctx, args[0])
	if err != nil {
		return err
	}
	proof, err := game.Prove(ctx, start, f.budget)
	if err != nil {
		return err
	}
	if err := j.emit(reports.Proof(proof)); err != nil || proof.Stopped == nil {
		return err
	}
	raise := "--max-memory"
	if ctx.Err() != nil {
		raise = "--timeout"
	} else if proof.Nodes == f.budget.Nodes {
		raise = "--budget"
	}
	return limited(proof.Stopped.Error() + "; try a later position or a higher " + raise)
}
