package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/reports"
)

var sortKeys = []string{"id", "label", "plies", "depth", "moves", "z", "score"}

func (a *app) tableCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "table GAME",
		Short: "List the islands with their labels and best moves",
		Example: `  crab table cruzados
  crab table tictactoe --label T --sort -score --limit 10
  crab table fingers -o fingers.csv`,
	}
	var opts reports.TableOptions
	result, turn := oneOf("white", "black", "draw"), oneOf("white", "black")
	flags := cmd.Flags()
	flags.StringSliceVar(&opts.Labels, "label", nil, "keep these letters or labels, such as G or P4,P6")
	flags.Var(&result, "result", "keep the islands with this result")
	flags.Var(&turn, "turn", "keep the islands with this player to move")
	depth := flags.Uint("depth", 0, "keep the islands within so many plies of the start")
	flags.StringVar(&opts.Sort, "sort", "", "by one of "+strings.Join(sortKeys, ", ")+"; -plies puts the highest first")
	limit := flags.Uint("limit", 0, "the most rows, or 0 for all (default 50, but all for csv and json)")
	flags.BoolVar(&opts.Bridges, "bridges", false, "list the bridges")
	return a.newJob(cmd, solveFlags|idsFlag, dataFormats, func(ctx context.Context, j *job, args []string) error {
		if result.set {
			opts.Result = games.WhiteWins + games.Result(result.index)
		}
		if turn.set {
			opts.Turn = new(games.Player(turn.index))
		}
		if flags.Changed("depth") {
			opts.Depth = new(int(*depth))
		}
		forData := j.format.word() == "csv" || j.format.word() == "json"
		if opts.Limit = int(*limit); flags.Changed("limit") && *limit == 0 && !forData {
			opts.Limit = -1
		}
		if err := opts.Validate(); err != nil {
			return err
		}
		needsDepths := opts.Depth != nil || strings.HasSuffix(opts.Sort, "depth")
		if needsDepths && dst.Engine(j.engine.index) == dst.Automatic {
			j.engine.index = int(dst.Compact)
		}
		solved, err := j.solve(ctx, args[0])
		if err != nil {
			return err
		}
		return j.emit(reports.Table(ctx, solved, opts))
	})
}
