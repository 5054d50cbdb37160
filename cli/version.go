package cli

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/crab/crab/internal/base/version"
)

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "version",
		Short:             "Print crab's version, and the Go that built it",
		Example:           "  crab version",
		Args:              arguments(),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			_, err := fmt.Fprintln(a.stdout, versionLine())
			return err
		},
	}
}

func versionLine() string {
	return fmt.Sprintf("crab %s (%s, %s/%s)", version.Number, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
