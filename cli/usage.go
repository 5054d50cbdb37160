package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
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
		return fmt.Errorf("%s takes one %s, but also got %q; quote a value that holds spaces", command, strings.Join(names, " and one "), args[len(names)])
	}
}

// warnUnused is refuseUnused for the shared flags.
func (a *app) warnUnused(flags *pflag.FlagSet, when string, names ...string) {
	for _, name := range names {
		if flags.Changed(name) {
			a.warn(fmt.Sprintf("--%s has no effect %s", name, when))
		}
	}
}

// refuseUnused fails if one of the flags was given, since it has no effect in this case.
func refuseUnused(flags *pflag.FlagSet, when string, names ...string) error {
	for _, name := range names {
		if flags.Changed(name) {
			return fmt.Errorf("--%s has no effect %s; leave it out", name, when)
		}
	}
	return nil
}
