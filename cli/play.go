package cli

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"

	"github.com/spf13/cobra"

	"github.com/crab/crab/cli/internal/match"
	"github.com/crab/crab/dst/horizon"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/command/terminal"
)

func (a *app) playCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play GAME",
		Short: "Play against the solver in the terminal",
		Long: `Play against the exact solution, or against a limited horizon if the game cannot be solved
in a few seconds. Type a move, or hint, undo, moves, help or quit.`,
		Example: "  crab play tictactoe\n  crab play chess --as black --depth 4",
	}
	var ahead horizon.Options
	side := oneOf("white", "black")
	cmd.Flags().Var(&side, "as", "your side (default the player to move)")
	addHorizonFlags(cmd.Flags(), &ahead, "play against a horizon of this many plies, even if the game can be solved")
	seed := cmd.Flags().Lookup("seed")
	seed.DefValue, seed.Usage = "0", seed.Usage+" (default a new one each time)"
	return a.newJob(cmd, solveFlags, nil, func(ctx context.Context, j *job, args []string) error {
		if cmd.Flags().Changed("depth") {
			j.warnUnused(cmd.Flags(), "with --depth", "symmetry", "engine")
			if err := ahead.Validate(); err != nil {
				return err
			}
		}
		if !cmd.Flags().Changed("seed") {
			ahead.Seed = rand.Uint64N(1_000_000)
		}
		game, start, err := j.openAt(ctx, args[0])
		if err != nil {
			return err
		}
		stdin, _ := j.stdin.(*os.File)
		m := match.Match{
			Game: game, Start: start, Person: start.Mover, Horizon: ahead, Options: j.solveOptions(), MaxMemory: int64(j.maxMemory),
			In: j.stdin, Typed: terminal.Of(stdin) != nil,
			Print: func(text string) {
				j.status.Clear()
				fmt.Fprint(j.stdout, text)
			},
		}
		if side.set {
			m.Person = games.Player(side.index)
		}
		return m.Run(ctx)
	})
}
