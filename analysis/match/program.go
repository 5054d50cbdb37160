package match

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/base/words"
)

const execName = "exec"

// program is an agent in another process. It may keep a state, such as a seeded
// generator, so it is not concurrent: one process plays all the games, in order.
type program struct {
	name  string
	words []string
}

func newProgram(name, command string) ([]Agent, error) {
	parts, err := shellquote.Split(command)
	if err != nil {
		return nil, fmt.Errorf("cannot split its command into words: %s", strings.ToLower(err.Error()))
	}
	if len(parts) == 0 {
		return nil, errors.New(`it needs a command, as in "exec:python3 mine.py"`)
	}
	if _, err := exec.LookPath(parts[0]); err != nil {
		return nil, cannotStart(err)
	}
	return []Agent{&program{name, parts}}, nil
}

func cannotStart(err error) error { return fmt.Errorf("cannot start its command: %w", err) }

// request is the line that a program reads for each move.
type request struct {
	Position string   `json:"position"`
	Turn     string   `json:"turn"`
	Moves    []string `json:"moves"`
	History  []string `json:"history"`
}

func (r request) line() ([]byte, error) {
	var line bytes.Buffer
	out := json.NewEncoder(&line)
	out.SetEscapeHTML(false)
	err := out.Encode(r)
	return line.Bytes(), err
}

func (p *program) Name() string { return p.name }

func (p *program) Move(ctx context.Context, turn Turn[dst.Board]) (none analysis.Position, _ error) {
	if turn.game == nil {
		return none, errNoMatch
	}
	a := turn.game.arena
	names := a.boxed.MoveNames(turn.Position, turn.Next)
	line, err := request{a.boxed.Name(turn.Position), turn.Mover.String(), names, turn.game.history()}.line()
	if err != nil {
		return none, err
	}
	running, err := turn.seat.processOf(p)
	if err != nil {
		return none, cannotStart(err)
	}
	answer, err := running.ask(ctx, line, a.MoveTime)
	if err != nil {
		return none, err
	}
	at := findMove(names, answer)
	if at < 0 {
		const maxQuoted = 60
		return none, running.foul(fmt.Sprintf("named an illegal move: %.*q", maxQuoted, strings.TrimSpace(answer)))
	}
	return turn.Next[at], nil
}

// findMove is the place of the name that a line gives, or -1. A name that has a line break is given as crab prints it.
func findMove(names []string, line string) int {
	if at := slices.Index(names, strings.TrimRight(line, "\r\n")); at >= 0 {
		return at
	}
	answer := strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF"))
	return slices.IndexFunc(names, func(name string) bool {
		return strings.TrimSpace(name) == answer || words.Visible(name) == answer
	})
}
