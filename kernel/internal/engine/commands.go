package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/crab/crab/internal/gobuild/toolchain"
	"github.com/crab/crab/kernel/internal/cells"
	"github.com/crab/crab/kernel/internal/eval"
)

// magic is a command that begins with %.
type magic struct {
	usage, help string
	run         func(e *engine, ctx context.Context, argument string) error
}

func (m magic) name() string { return strings.Fields(m.usage)[0] }

func magics() []magic {
	return []magic{
		{"%help", "shows this", (*engine).help},
		{"%who", "lists the variables, and what is declared", (*engine).who},
		{"%time [code]", "times the rest of the cell", func(e *engine, _ context.Context, _ string) error { e.timing = time.Now(); return nil }},
		{"%reset", "forgets everything, and frees its memory", (*engine).reset},
		{"%cd [folder]", "changes the folder; with none, to the home folder", (*engine).changeFolder},
		{"%get module@version", "chooses the version of a module, before its first import", (*engine).get},
		{"%go111module on|off", "does nothing; modules are always on", func(*engine, context.Context, string) error { return nil }},
	}
}

func (e *engine) runCommand(ctx context.Context, piece cells.Piece) *eval.Failure {
	name, argument, _ := strings.Cut(strings.ReplaceAll(piece.Command, "\t", " "), " ")
	err := fmt.Errorf("there is no command %s; %%help lists them", name)
	if name[0] != '%' {
		err = e.shell.run(ctx, piece.Command[1:], e.folder(), e.output)
	}
	for _, m := range magics() {
		if m.name() == name {
			err = m.run(e, ctx, strings.TrimSpace(argument))
		}
	}
	if err != nil {
		return failed(ctx, "CommandError", err)
	}
	return nil
}

func completeCommand(code string, cursor int) (completion eval.Completion, ok bool) {
	completion.Start, completion.End = strings.LastIndexByte(code[:cursor], '\n')+1, cursor
	for _, m := range magics() {
		if typed := code[completion.Start:cursor]; typed != "" && strings.HasPrefix(m.name(), typed) {
			completion.Matches = append(completion.Matches, m.name())
		}
	}
	return completion, completion.Matches != nil
}

// writer is a stream of the cell's output.
type writer struct {
	*output
	name string
}

func (w writer) Write(p []byte) (int, error) {
	w.stream(w.name, string(p))
	return len(p), nil
}

func (e *engine) columns() *tabwriter.Writer {
	return tabwriter.NewWriter(writer{e.output, "stdout"}, 0, 0, 2, ' ', 0)
}

func (e *engine) help(context.Context, string) error {
	out := e.columns()
	fmt.Fprint(out, "A cell holds any Go: imports, declarations and statements. Its last expression is shown.\n"+
		"The standard library and crab's packages need no import.\n\n"+
		"ctx\tis cancelled by an interrupt\nDisplay(x)\tshows a value; see also package display\n$ command, !command\truns a shell command\n")
	for _, m := range magics() {
		fmt.Fprintf(out, "%s\t%s\n", m.usage, m.help)
	}
	return out.Flush()
}

func (e *engine) who(context.Context, string) error {
	session, out := e.current().session, e.columns()
	variables := session.Variables()
	for _, row := range variables {
		fmt.Fprintf(out, "%s\t%s\n", row[0], row[1])
	}
	if len(variables) == 0 {
		fmt.Fprintln(out, "There are no variables.")
	}
	if names := session.Declarations(); len(names) > 0 {
		fmt.Fprintln(out, "Declared:", strings.Join(names, ", "))
	}
	return out.Flush()
}

func (e *engine) reset(context.Context, string) error {
	defer e.begin()
	return e.discard()
}

func (e *engine) changeFolder(_ context.Context, dir string) error {
	if dir = strings.Trim(dir, `"'`); dir == "" || dir == "~" || strings.HasPrefix(dir, "~/") {
		home, err := os.UserHomeDir()
		if err != nil {
			return err
		}
		dir = filepath.Join(home, strings.TrimPrefix(dir, "~"))
	} else if !filepath.IsAbs(dir) {
		dir = filepath.Join(e.folder(), dir)
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return fmt.Errorf("there is no folder %s", dir)
	}
	e.moveTo(dir)
	return nil
}

func (e *engine) get(ctx context.Context, modules string) error {
	if modules == "" {
		return errors.New("name a module, as in: %get gonum.org/v1/plot@v0.17.0")
	}
	s := e.current()
	if err := s.wait(ctx); err != nil {
		return err
	}
	_, err := s.workspace.Go(ctx, append([]string{"get"}, strings.Fields(modules)...)...)
	return err
}

// shell runs the commands that begin with $ or !.
type shell struct {
	// lingering holds those that left something running in the background.
	lingering []*os.Process
}

func (s *shell) run(ctx context.Context, command, dir string, out *output) error {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", command)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, writer{out, "stdout"}, writer{out, "stderr"}, 200*time.Millisecond
	toolchain.OwnGroup(cmd)
	cmd.Cancel = func() error { return toolchain.KillGroup(cmd.Process) }
	err := cmd.Run()
	if cmd.Process != nil && toolchain.GroupLives(cmd.Process) {
		s.lingering = append(s.lingering, cmd.Process)
	}
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return fmt.Errorf("%s: %w", strings.TrimSpace(command), err)
	}
	return nil
}

func (s *shell) killAll() {
	for _, process := range s.lingering {
		_ = toolchain.KillGroup(process) // it may have ended by itself
	}
	s.lingering = nil
}
