package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
)

func (a *app) perftCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "perft GAME --depth D",
		Short:   "Count the move paths of a given length",
		Example: "  crab perft tictactoe --depth 5",
	}
	depth := cmd.Flags().Int("depth", 0, "the length of the paths, in plies")
	formats := []string{"text", "json"}
	return a.newJob(cmd, startFlags|budgetFlags, formats, func(ctx context.Context, j *job, args []string) error {
		if !cmd.Flags().Changed("depth") {
			return errors.New("perft needs the length of the paths, as in: --depth 5")
		}
		game, start, err := j.openAt(ctx, args[0])
		if err != nil {
			return err
		}
		paths, err := game.Perft(ctx, start, *depth)
		if err != nil {
			return err
		}
		return j.write(func(w io.Writer) error {
			if j.format.word() == "json" {
				return json.NewEncoder(w).Encode(struct {
					Game  string `json:"game"`
					Depth int    `json:"depth"`
					Paths uint64 `json:"paths"`
				}{game.Name, *depth, paths})
			}
			_, err := fmt.Fprintln(w, paths)
			return err
		})
	})
}
