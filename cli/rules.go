package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/internal/command"
	"github.com/crab/crab/reports"
)

// mostCellsChecked is the most empty cells at which the game is solved unasked.
const mostCellsChecked = 16

func (a *app) rulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rules GAME",
		Short: "Derive a line game's rules of play with the Backward Algorithm, and test them",
		Example: `  crab rules tictactoe
  crab rules tictactoe --repair -o rules.html
  crab rules tictactoe --repair --policy -o policy.csv`,
	}
	var opts rules.Options
	flags := cmd.Flags()
	flags.BoolVar(&opts.Repair, "repair", false, "add patterns until the list never loses")
	policy := flags.Bool("policy", false, "print position,rule,moves for every unfinished position")
	check := flags.Bool("check", false, fmt.Sprintf("solve the game and check the rules (default up to %d empty cells)", mostCellsChecked))
	flags.IntVar(&opts.MaxRules, "max-rules", rules.DefaultMaxRules, "the most rules")
	return a.newJob(cmd, solveFlags, dataFormats, func(ctx context.Context, j *job, args []string) error {
		switch format := j.format.word(); {
		case opts.MaxRules < 1:
			return fmt.Errorf("--max-rules must be at least 1, not %d", opts.MaxRules)
		case *policy && format == "text":
			if err := j.format.Set("csv"); err != nil {
				return err
			}
		case *policy && format != "csv" && format != "json":
			return fmt.Errorf("--policy is written as csv or json, not as %s", format)
		}
		game, start, err := j.openAt(ctx, args[0])
		if err != nil && !errors.Is(err, dst.ErrNoStart) {
			return err
		}
		study, err := game.DeriveRules(ctx, opts.MaxRules)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		if !flags.Changed("check") {
			empty, err := game.EmptyCells(start)
			if *check = err != nil || empty <= mostCellsChecked; !*check && !opts.Repair && !*policy {
				j.warn(fmt.Sprintf("with %d empty cells the rules are not checked; --check tries to solve the game", empty))
			}
		}
		if *check || opts.Repair || *policy {
			solved, err := j.solve(ctx, args[0])
			if err != nil {
				return err
			}
			opts.MaxMemory = int64(j.maxMemory)
			if study, err = solved.Rules(ctx, opts); err != nil {
				return err
			}
		}
		if *policy {
			err = j.emit(reports.Policy(study))
		} else {
			err = j.emit(reports.Rules(ctx, study))
		}
		switch {
		case err != nil || study.Unrepaired == nil:
			return err
		case errors.Is(study.Unrepaired, dst.ErrLimit):
			return fmt.Errorf("the repair is unfinished: %w; try a higher --max-rules", study.Unrepaired)
		}
		return exitError{command.Failed, "the repair is unfinished: " + study.Unrepaired.Error()}
	})
}
