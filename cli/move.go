package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/crab/crab/dst/horizon"
	"github.com/crab/crab/reports"
)

func (a *app) moveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "move GAME --depth D",
		Short: "Choose a move by looking a limited number of plies ahead",
		Example: `  crab move connect4 --moves 4455 --depth 8
  crab move chess --position "6k1/5ppp/8/8/8/8/8/R3K3 w" --depth 5 --format json`,
	}
	var ahead horizon.Options
	addHorizonFlags(cmd.Flags(), &ahead, "how many plies to look ahead")
	return a.newJob(cmd, startFlags|rankFlags|limitFlags, dataFormats, func(ctx context.Context, j *job, args []string) error {
		if !cmd.Flags().Changed("depth") {
			return errors.New("move needs the plies to look ahead, as in: --depth 5")
		}
		seen, err := j.lookAhead(ctx, args[0], ahead)
		if err != nil {
			return err
		}
		return j.emit(reports.Summary(seen))
	})
}

// addHorizonFlags shares --seed with a command that has one already.
func addHorizonFlags(flags *pflag.FlagSet, o *horizon.Options, depthHelp string) {
	flags.IntVar(&o.Depth, "depth", 0, depthHelp)
	if flags.Lookup("seed") == nil {
		flags.Uint64Var(&o.Seed, "seed", 1, "breaks the ties between equal moves")
	}
}
