package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/crab/crab/internal/render/formats"
	"github.com/crab/crab/reports"
)

var directions = []string{"down", "up", "right", "left"}

func addDiagramFlags(flags *pflag.FlagSet, opts *reports.DiagramOptions, depthFlag string) {
	flags.StringVar(&opts.Root, "root", "", "draw from this position, with the ids of the whole game")
	flags.IntVar(&opts.Depth, depthFlag, 0, "draw only so many plies")
	flags.IntVar(&opts.MaxIslands, "max-islands", 0,
		"the most islands to draw (default a whole game of 50, or else 30)")
	flags.BoolVar(&opts.BestOnly, "best-only", false, "draw only the best moves")
	flags.BoolVar(&opts.Fold, "fold", false, "draw symmetric islands as one")
	flags.StringVar(&opts.Direction, "direction", "",
		"the way that play runs: "+strings.Join(directions, ", ")+" (default down)")
}

type graphFlags struct {
	diagram reports.DiagramOptions
	asMap   bool
}

func (a *app) graphCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "graph GAME [-o FILE]",
		Short: "Draw the islands and bridges, or write the game as a map",
		Example: `  crab graph cruzados -o cruzados.svg
  crab graph tictactoe --fold --depth 2 -o openings.pdf
  crab graph fingers:base=3 --map -o fingers.dot`,
	}
	f := &graphFlags{}
	flags := cmd.Flags()
	addDiagramFlags(flags, &f.diagram, "depth")
	flags.IntVar(&f.diagram.Round, "round", 0, "show only the labels that the DST has given after so many rounds")
	flags.BoolVar(&f.asMap, "map", false, "write the whole game as a map of the Game of the Two Pirates, in DOT")
	return a.newJob(cmd, jobSpec{run: f.run, uses: islandFlags, formats: formats.For(formats.Graph, formats.Picture)})
}

func (f *graphFlags) run(ctx context.Context, j *job, args []string) error {
	switch {
	case f.asMap && !j.formatHolds(formats.Graph):
		return errors.New("a map is written as DOT; name a file that ends in .dot")
	case f.asMap && f.diagram != reports.DiagramOptions{}:
		return errors.New("a map holds the whole game, so --map goes with none of the flags that shape a diagram")
	}
	if err := f.diagram.Validate(); err != nil {
		return err
	}
	if f.asMap {
		j.warnUnused("with --map", "labels")
	}
	solved, err := j.solve(ctx, args[0])
	if err != nil {
		return err
	}
	if f.asMap {
		return j.emit(reports.Map(ctx, solved))
	}
	return j.emit(reports.Diagram(ctx, solved, f.diagram))
}
