package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/dst/horizon"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/reports"
)

func (a *app) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report GAME... -o FILE",
		Short: "Write the whole report as one file, or compare several games",
		Example: `  crab report tictactoe -o report.html
  crab report cruzados --sections verdict,diagram --title "Cruzados" -o appendix.pdf
  crab report connect4 --depth 8 -o ahead.html
  crab report fingers:base=2..13 -o bases.html
  crab report mnk:cols=3,4,misere=false,true nim -o games.md`,
		Args: func(cmd *cobra.Command, args []string) error {
			return arguments("GAME")(cmd, args[:min(len(args), 1)])
		},
		ValidArgsFunction: a.completeGame,
	}
	opts := reports.Options{Command: commandLine(a.args)}
	var check checkFlags
	flags := cmd.Flags()
	flags.StringVar(&opts.Title, "title", "", "the title (default the game's)")
	flags.StringSliceVar(&opts.Sections, "sections", nil, "of "+strings.Join(reports.Sections(), ", ")+" (default all)")
	flags.StringVar(&opts.Templates, "template", "", "a `folder` of files to use in the place of the HTML templates")
	flags.BoolVar(&opts.NoTimings, "no-timings", false, "leave out times and memory, so that the same command gives the same bytes")
	flags.IntVar(&opts.ExplorerIslands, "explorer-islands", reports.DefaultExplorerIslands, "the most islands that the explorer in HTML holds")
	addDiagramFlags(flags, &opts.Diagram, "diagram-depth")
	check.add(flags, "30 million")
	var ahead horizon.Options
	addHorizonFlags(flags, &ahead, "look only this many plies ahead, for a game that is too large to solve; --seed breaks ties")
	return a.newJob(cmd, solveFlags|idsFlag, []string{"html", "pdf", "markdown", "text", "csv", "json"}, func(ctx context.Context, j *job, args []string) (err error) {
		if opts.Check, err = check.options(j); err != nil {
			return err
		}
		if err := opts.Validate(); err != nil {
			return err
		}
		solve := j.solve
		if flags.Changed("depth") {
			j.warnUnused(flags, "with --depth", "symmetry", "engine")
			if err := refuseUnused(flags, "with --depth", "solvers", "budget", "sample"); err != nil {
				return err
			}
			ahead.Seed = opts.Check.Seed
			solve = func(ctx context.Context, spec string) (*analysis.Analysis, error) {
				return j.lookAhead(ctx, spec, ahead)
			}
		}
		report, err := j.report(ctx, args, opts, solve)
		if err := j.emit(report, err); err != nil {
			return err
		}
		switch check := report.Check(); {
		case check == nil:
		case check.Status() == crosscheck.Disagree:
			return errDisagreement
		case check.Status() == crosscheck.Incomplete:
			j.warn("the report's cross-check is incomplete; try a higher --budget or --max-memory")
		}
		if stopped := report.Stopped(); stopped != nil {
			return fmt.Errorf("the comparison is written, but not all its games are complete: %w", stopped)
		}
		return nil
	})
}

// report makes the report of one game, or the comparison of several.
func (j *job) report(ctx context.Context, args []string, opts reports.Options,
	solve func(context.Context, string) (*analysis.Analysis, error),
) (*reports.Document, error) {
	var specs []string
	for _, arg := range args {
		expanded, err := j.games.Expand(arg)
		if err != nil {
			return nil, err
		}
		specs = append(specs, expanded...)
	}
	if len(specs) == 1 {
		if format := j.format.word(); format == "csv" || format == "json" {
			return nil, fmt.Errorf("only a comparison of games is written as %s; for one game use solve or table", format)
		}
		solved, err := solve(ctx, specs[0])
		if err != nil {
			return nil, err
		}
		return reports.Report(ctx, solved, opts)
	}
	for _, spec := range specs { // a slip in the last must not wait for all the others
		if _, err := j.games.Open(ctx, spec); err != nil && !errors.Is(err, dst.ErrLimit) {
			return nil, err
		}
	}
	return reports.CompareEach(ctx, func(yield func(*analysis.Analysis, error) bool) {
		for i, spec := range specs {
			share, release := shareOfTime(ctx, i == len(specs)-1)
			solved, err := solve(share, spec)
			release()
			if err != nil {
				solved = &analysis.Analysis{Name: spec}
			}
			if !yield(solved, err) {
				return
			}
		}
	}, opts)
}

// shareOfTime keeps one game of a comparison from leaving no time for those after it.
func shareOfTime(ctx context.Context, isLast bool) (context.Context, func()) {
	deadline, ok := ctx.Deadline()
	if !ok || isLast || ctx.Err() != nil {
		return ctx, func() {}
	}
	share := time.Until(deadline) / 4 * 3
	return context.WithTimeoutCause(ctx, share, limit.Errorf("its share of the time limit was used up"))
}
