package cli

import (
	"context"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/reports"
)

func (a *app) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "report GAME -o FILE",
		Short:   "Write the whole report as one file",
		Example: `  crab report tictactoe -o report.html`,
	}
	opts := reports.Options{Command: commandLine(a.args)}
	var check checkFlags
	flags := cmd.Flags()
	flags.StringVar(&opts.Title, "title", "", "the title (default the game's)")
	flags.StringSliceVar(&opts.Sections, "sections", nil, "of "+strings.Join(reports.Sections(), ", ")+" (default all)")
	flags.StringVar(&opts.Templates, "template", "", "a folder of files to use in the place of the HTML templates")
	flags.BoolVar(&opts.NoTimings, "no-timings", false, "leave out times and memory, so that the same command gives the same bytes")
	addDiagramFlags(flags, &opts.Diagram, "diagram-depth")
	check.add(flags, "30 million")
	return a.newJob(cmd, []string{"html", "markdown", "text"}, func(ctx context.Context, j *job, args []string) (err error) {
		if opts.Check, err = check.options(j); err != nil {
			return err
		}
		if err := opts.Validate(); err != nil {
			return err
		}
		solved, err := j.solve(ctx, args[0])
		if err != nil {
			return err
		}
		report, err := reports.Report(ctx, solved, opts)
		if err := j.emit(report, err); err != nil {
			return err
		}
		switch check := report.Check(); {
		case check == nil:
		case check.Status() == crosscheck.Disagree:
			return errDisagreement
		case check.Status() == crosscheck.Incomplete:
			j.say("warning: the report's cross-check is incomplete; try a higher --budget")
		}
		return nil
	})
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// commandLine writes the command as a shell would read it. It leaves out the
// output file, so that a report does not depend on where it was written.
func commandLine(args []string) string {
	line := "crab"
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "-o" || arg == "--output" {
			i++
		}
		if strings.HasPrefix(arg, "-o") || arg == "--output" || strings.HasPrefix(arg, "--output=") {
			continue
		}
		if !plainWord.MatchString(arg) {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		line += " " + arg
	}
	return line
}
