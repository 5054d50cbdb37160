// Package cli is the crab command. A program that calls [Main] with games of
// its own gets every command for them.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/store"
	"github.com/crab/crab/internal/terminal"
	"github.com/crab/crab/internal/version"
	"github.com/crab/crab/internal/words"
)

// The exit statuses.
const (
	statusDone        = 0
	statusFailed      = 1
	statusBadInput    = 2
	statusLimit       = 3
	statusInterrupted = 130
)

// Main runs the command line of this process, with your games beside the
// built-in ones, and returns the exit status.
func Main(yours ...catalog.Entry) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt ends the process at once
	var games catalog.Catalog
	for _, entry := range yours {
		games = append(games, entry.Checked())
	}
	a := &app{games: append(games, catalog.Builtin()...), args: os.Args[1:], stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	return a.run(ctx)
}

// app is one run of the command.
type app struct {
	games          catalog.Catalog
	args           []string
	stdin          io.Reader
	stdout, stderr io.Writer
	status         terminal.StatusLine
}

func (a *app) run(ctx context.Context) int {
	root := &cobra.Command{
		Use:   "crab",
		Short: "Solve two-player games, check the answer and explain it",
		Long: `crab labels every position of a two-player game, checks the result with two other
algorithms, and shows it as tables, diagrams and reports.

GAME is a name with options, such as mnk:cols=4,rows=3,k=3 (see "crab games"), or a file.

Exit status: 0 done, 1 a check failed, 2 bad usage or input, 3 a limit was reached.`,
		Example:       "  crab solve tictactoe\n  crab report tictactoe -o report.html",
		Version:       version.Number,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see \"%s --help\"", err, cmd.CommandPath())
	})
	root.AddCommand(a.acceptGoFiles(a.gamesCommand()), a.newCommand(), a.solveCommand(), a.tableCommand(), a.graphCommand(), a.checkCommand(), a.reportCommand(), a.perftCommand(),
		a.proveCommand(), a.moveCommand(), a.playCommand(), a.rulesCommand(), a.gradeCommand(),
		a.verifyCommand(), a.benchCommand(), a.templatesCommand(), a.kernelCommand(), a.notebookCommand())
	root.SetArgs(append([]string{}, a.args...))
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	err := root.ExecuteContext(a.status.Watch(ctx, a.stderr))
	a.status.Clear()
	if err == nil {
		return statusDone
	}
	if ctx.Err() != nil {
		message := "interrupted"
		if stopped, ok := errors.AsType[*store.StoppedError](err); ok {
			message = (&store.StoppedError{Cause: errors.New(message), Partial: stopped.Partial}).Error()
		}
		err = statusError{statusInterrupted, message}
	}
	if message := err.Error(); message != "" {
		a.say("crab: " + message)
	}
	return statusOf(err)
}

// say writes a message to standard error.
func (a *app) say(message string) {
	a.status.Clear()
	for line := range strings.SplitSeq(strings.TrimRight(message, "\n"), "\n") {
		fmt.Fprintln(a.stderr, words.Visible(strings.ReplaceAll(line, "\t", "    ")))
	}
}

// statusError ends the command with a status of its own.
type statusError struct {
	status  int
	message string
}

func (e statusError) Error() string { return e.message }

func statusOf(err error) int {
	if own, ok := errors.AsType[statusError](err); ok {
		return own.status
	}
	if errors.Is(err, dst.ErrLimit) || errors.Is(err, syscall.ENOSPC) {
		return statusLimit
	}
	return statusBadInput
}

// oneArgument checks for a command's single argument, which has this name.
func oneArgument(name string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) == 0:
			first, _, _ := strings.Cut(strings.TrimSpace(cmd.Example), "\n")
			return fmt.Errorf("%s needs a %s, as in: %s", cmd.Name(), name, first)
		case len(args) > 1:
			return fmt.Errorf("%s takes one %s, but also got %q; quote a value that holds spaces", cmd.Name(), name, args[1])
		}
		return nil
	}
}
