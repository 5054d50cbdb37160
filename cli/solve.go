package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/crab/crab/reports"
)

func (a *app) solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve GAME [-o FILE.crab]",
		Short: "Give the verdict, every move best first, the best line and totals",
		Example: `  crab solve tictactoe
  crab solve connect4:cols=4,rows=4 --moves 2233 --format json
  crab solve islands.dot
  crab solve connect4:cols=5,rows=5 --symmetry -o connect4.crab
  crab solve connect4.crab --moves 33`,
	}
	return a.newJob(cmd, jobSpec{run: runSolve, uses: solveFlags, formats: dataFormats, stores: true})
}

func runSolve(ctx context.Context, j *job, args []string) error {
	solved, err := j.solve(ctx, args[0])
	if err != nil {
		return err
	}
	return j.emit(reports.Summary(solved))

}
