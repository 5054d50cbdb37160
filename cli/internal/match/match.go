// Package match is a game between a person at a terminal and the solver.
package match

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/horizon"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/gamekit/places"
	"github.com/crab/crab/internal/gamekit/textgrid"
)

type (
	island = dst.Island[dst.Board]
	move   = dst.Move[dst.Board]
)

// Match is one game.
type Match struct {
	Game   *analysis.Game
	Start  analysis.Position
	Person games.Player
	// Horizon's depth is 0 to play against the best that can be had.
	Horizon horizon.Options
	Options []dst.Option
	// MaxMemory bounds the try for an exact solution; 0 is the default.
	MaxMemory int64

	In io.Reader
	// Typed reports that In is a terminal. Other input is echoed.
	Typed bool
	Print func(text string)

	exact *analysis.Analysis // nil if there is none
	at    analysis.Position
	// kept reports that the move to at kept the turn.
	kept bool
	// history holds the positions from which the person has moved.
	history []analysis.Position
	lines   <-chan input
}

const help = `Type a move, or one of:
  moves  list the legal moves
  hint   show the solver's choice
  undo   take back your last move, and the answer to it
  help   show this
  quit   stop
If a move has the name of a command, put a colon before the command.`

var errQuit = errors.New("quit")

// Run plays until the game or the input ends.
func (m *Match) Run(ctx context.Context) (err error) {
	defer adapter.Catch(&err)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	about := m.Game.Description()
	you := words.Player(m.Person)
	if side := about.Sides[m.Person]; side != "" {
		you += " (" + side + ")"
	}
	m.say("%s. You play %s.", about.Title, you)
	if err := m.prepare(ctx); err != nil {
		return err
	}
	m.say("Type a move, or hint, undo, moves, help or quit.")
	m.at = m.Start
	m.lines = readLines(ctx, m.In)
	for err == nil {
		err = m.turn(ctx)
	}
	if errors.Is(err, errQuit) {
		return nil
	}
	return err
}

// say prints a line, in which no text of the game's can command the terminal.
func (m *Match) say(format string, args ...any) {
	m.Print(words.Visible(fmt.Sprintf(format, args...)) + "\n")
}

// turn lets the solver make its moves, and then takes one from the person.
func (m *Match) turn(ctx context.Context) error {
	seen := map[analysis.Position]bool{}
	for {
		at, err := m.look(ctx, 1)
		if err != nil {
			return err
		}
		m.show(at)
		switch {
		case at.Verdict.Over && !m.Typed:
			return errQuit
		case at.Verdict.Over:
			m.say("Type undo or quit.")
			return m.ask(ctx, at)
		case at.Mover == m.Person:
			return m.ask(ctx, at)
		case seen[m.at]:
			m.say("%s keeps the turn and repeats the position for ever: a draw by endless play.",
				words.Player(at.Mover))
			return errQuit
		}
		seen[m.at] = true
		best, err := m.choose(ctx)
		if err != nil {
			return err
		}
		m.say("%s plays %s.", words.Player(at.Mover), words.Move(best.DisplayName()))
		m.moveTo(best.To.Position)
	}
}

func (m *Match) moveTo(to analysis.Position) {
	m.kept = to.Mover == m.at.Mover
	m.at = to
}

func (m *Match) show(at island) {
	if picture, ok := at.Picture(); ok {
		moves, _ := at.Moves() // a failure shows when they are played
		if slices.ContainsFunc(moves, func(m dst.Move[dst.Board]) bool { return m.DisplayName() != m.Name() }) {
			picture = places.WithCaptions(picture)
		}
		m.Print("\n" + textgrid.Picture(picture) + "\n\n")
	} else {
		m.Print("\n" + words.Visible(at.Name()) + "\n\n")
	}
	if at.Verdict.Over {
		m.say("%s.", words.Capital(at.Verdict.String()))
	} else if m.kept {
		m.say("%s moves again.", words.Player(at.Mover))
	}
}

// ask reads lines until one changes the position.
func (m *Match) ask(ctx context.Context, at island) error {
	moves, err := at.Moves()
	if err != nil {
		return err
	}
	var names []string
	for _, legal := range moves.InGameOrder() {
		names = append(names, legal.DisplayName())
	}
	changed := false
	for !changed && err == nil {
		var line string
		line, err = m.read(ctx)
		if err != nil || line == "" {
			continue
		}
		command := strings.ToLower(strings.TrimPrefix(line, ":"))
		isMove := func(legal dst.Move[dst.Board]) bool { return legal.Name() == line || legal.DisplayName() == line }
		if slices.ContainsFunc(moves, isMove) {
			command = ""
		}
		switch {
		case command == "quit" || command == "exit":
			err = errQuit
		case command == "help" || command == "?":
			m.Print(help + "\n")
		case command == "undo":
			changed = m.undo()
		case at.Verdict.Over:
			m.say("The game is over. Type undo or quit.")
		case command == "moves":
			m.say("%s can play %s", words.Player(at.Mover), words.MoveLine(names))
		case command == "hint":
			err = m.hint(ctx)
		default:
			changed = m.try(line)
		}
	}
	return err
}

// try plays the text if it is one legal move, and else says why not.
func (m *Match) try(text string) bool {
	line, err := m.Game.Play(m.at, text)
	switch {
	case err != nil && !strings.HasPrefix(err.Error(), "move 2"):
		m.say("%s. Try again.", strings.TrimPrefix(err.Error(), "move 1, "))
	case len(line) != 1:
		m.say("%q is not one move. Try again.", text)
	default:
		m.history = append(m.history, m.at)
		m.moveTo(line[0])
		return true
	}
	return false
}

func (m *Match) undo() bool {
	last := len(m.history) - 1
	if last < 0 {
		m.say("There is no move of yours to take back.")
		return false
	}
	m.at = m.history[last]
	m.history = m.history[:last]
	m.kept = false
	m.say("Your move is taken back.")
	return true
}

func (m *Match) hint(ctx context.Context) error {
	best, err := m.choose(ctx)
	if err != nil {
		return err
	}
	note := ""
	if h := best.To.Horizon(); h != nil && !h.Whole {
		note = ", looking " + words.Plies(h.Depth) + " ahead"
	}
	m.say("Hint: %s (%v%s)", words.Move(best.DisplayName()), best.From(), note)
	return nil
}

// read prompts for a line. The end of the input is errQuit.
func (m *Match) read(ctx context.Context) (string, error) {
	m.Print(words.Player(m.Person) + "> ")
	select {
	case <-ctx.Done():
		m.Print("\n")
		return "", context.Cause(ctx)
	case in := <-m.lines:
		text := strings.TrimSpace(strings.TrimPrefix(in.text, "\uFEFF"))
		if !m.Typed || in.err != nil {
			m.say("%s", text)
		}
		return text, in.err
	}
}

type input struct {
	text string
	err  error
}

// readLines reads in the background, so that an interrupt need not wait for a line.
func readLines(ctx context.Context, r io.Reader) <-chan input {
	lines := make(chan input)
	go func() {
		reader := bufio.NewReader(r)
		for {
			text, err := reader.ReadString('\n')
			if text != "" {
				err = nil
			} else if errors.Is(err, io.EOF) {
				err = errQuit
			}
			select {
			case lines <- input{text, err}:
			case <-ctx.Done():
				return
			}
			if err != nil {
				return
			}
		}
	}()
	return lines
}
