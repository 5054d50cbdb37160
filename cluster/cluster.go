// Package cluster is the crab-cluster command, which solves a game on many
// machines and writes the table that a local solve would. Temporal schedules the
// work, and the shards pass through a shared folder or S3.
//
// A program that calls [Main] with games of its own is both the worker and the
// client for them.
package cluster

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/cluster/internal/flow"
	"github.com/crab/crab/internal/command"
	"github.com/crab/crab/internal/command/terminal"
)

// Main runs the command line of this process, with your games beside the
// built-in ones, and returns the exit status.
func Main(yours ...catalog.Entry) int {
	ctx, stop := command.UntilInterrupt()
	defer stop()
	a := &app{stdout: os.Stdout, stderr: os.Stderr}
	a.addGames(yours)
	err := a.root().ExecuteContext(a.status.Watch(ctx, a.stderr))
	a.status.Clear()
	if err == nil {
		return command.Done
	}
	a.say("crab-cluster: " + err.Error())
	if ctx.Err() != nil {
		return command.Interrupted
	}
	return statusOf(err)
}

// unreachable is a status of its own, so that a script knows when the same command is worth another try.
const unreachable = 4

func statusOf(err error) int {
	switch {
	case flow.IsUnreachable(err):
		return unreachable
	case errors.Is(err, errFailedCheck):
		return command.Failed
	}
	return command.StatusOf(err)
}

// app is one run of the command.
type app struct {
	gameList
	stdout, stderr io.Writer
	status         terminal.StatusLine
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "crab-cluster",
		Short: "Solve a game on many machines, by way of Temporal",
		Long: `crab-cluster solves a game on many machines, and writes the table that "crab solve" would.

Exit status: 0 done, 1 the table failed the check of --clean, 2 bad usage or input,
3 a limit was reached, 4 Temporal cannot be reached, 130 interrupted.`,
		Example: "  crab-cluster worker\n" +
			"  crab-cluster solve connect4:cols=6,rows=5 --store file:///mnt/shared/crab -o connect4.crab",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(command.FlagError)
	root.AddCommand(a.workerCommand(), a.solveCommand(), &cobra.Command{
		Use:     "version",
		Short:   "Print the version, which must be the same on every machine",
		Example: "  crab-cluster version",
		Args:    cobra.NoArgs,
		Run:     func(*cobra.Command, []string) { fmt.Fprintln(a.stdout, "crab-cluster", version()) },
	})
	return root
}

func (a *app) say(message string) {
	a.status.Clear()
	terminal.Say(a.stderr, message)
}
