package cli

import (
	"github.com/spf13/cobra"

	"github.com/crab/crab/reports"
)

func (a *app) gamesCommand() *cobra.Command {
	j := &job{app: a}
	cmd := &cobra.Command{
		Use:     "games [NAME]",
		Short:   "List the games, their options and their rules",
		Example: "  crab games\n  crab games nim --format json",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := j.output.check(); err != nil {
				return err
			}
			return j.emit(reports.Games(cmd.Context(), a.games, args...))
		},
	}
	j.output.addFlags(cmd.Flags(), dataFormats)
	return cmd
}
