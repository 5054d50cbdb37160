package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/command"
)

func (a *app) verifyCommand() *cobra.Command {
	return a.newJob(&cobra.Command{
		Use:               "verify FILE.crab",
		Short:             "Check every stored label against the rules of the game",
		Example:           "  crab verify connect4.crab",
		Args:              arguments("FILE.crab"),
		ValidArgsFunction: byPlace(completeFile("crab")),
	}, symmetryFlag|limitFlags, []string{"text", "json"}, func(ctx context.Context, j *job, args []string) error {
		game, err := j.open(ctx, args[0])
		if err != nil {
			return err
		}
		if game.Table() == nil {
			return fmt.Errorf("%s is not a stored table; make one with: crab solve %[1]s -o FILE.crab", args[0])
		}
		if err := game.Table().Check(); err != nil {
			return err
		}
		solved, err := game.Solve(ctx, j.solveOptions()...)
		if err != nil {
			return err
		}
		totals := solved.Totals()
		// The images of a class share one stored label, so that is checked once.
		if solved, err = game.Solve(ctx, dst.WithSymmetry()); err != nil {
			return err
		}
		v, err := solved.Verify(ctx, j.workerCount())
		if err != nil {
			return err
		}
		err = j.write(func(w io.Writer) error {
			if j.format.word() == "json" {
				return json.NewEncoder(w).Encode(struct {
					Game      string   `json:"game"`
					OK        bool     `json:"ok"`
					Islands   int64    `json:"islands"`
					Positions int64    `json:"positions"`
					Wrong     int64    `json:"wrong"`
					Faults    []string `json:"faults"`
				}{game.Name, v.Wrong == 0, totals.Islands, totals.Positions, v.Wrong, append([]string{}, v.Faults...)})
			}
			text := fmt.Sprintf("%s: the labels of all %s follow from the rules.\n", words.Visible(game.Name), words.Count(totals.Positions, "position", "positions"))
			if v.Wrong > 0 {
				text = ""
			}
			for _, fault := range v.Faults {
				text += words.Visible(fault) + "\n"
			}
			_, err := io.WriteString(w, text)
			return err
		})
		if err == nil && v.Wrong > 0 {
			return exitError{command.Failed, fmt.Sprintf("%s has %s", args[0], words.Count(v.Wrong, "fault", "faults"))}
		}
		return err
	})
}
