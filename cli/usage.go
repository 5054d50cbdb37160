package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// arguments checks that a command has just these arguments.
func arguments(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		command := strings.TrimPrefix(cmd.CommandPath(), "crab ")
		switch {
		case len(args) < len(names):
			first, _, _ := strings.Cut(strings.TrimSpace(cmd.Example), "\n")
			return fmt.Errorf("%s needs a %s, as in: %s", command, names[len(args)], first)
		case len(args) == len(names):
			return nil
		case len(names) == 0:
			return fmt.Errorf("%s takes no argument, but got %q", command, args[0])
		}
		return fmt.Errorf("%s takes one %s, but also got %q; quote a value that holds spaces",
			command, strings.Join(names, " and one "), args[len(names)])
	}
}
