package play

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/limit"
	"github.com/crab/crab/internal/words"
)

// ErrNotReached reports a position that the starts do not lead to.
var ErrNotReached = errors.New("not reached from the start")

// Parse reads a position. For a game with no parser it looks for the name among
// the positions that the starts reach.
func (r *Rules) Parse(ctx context.Context, text string, starts iter.Seq[Position]) (p Position, err error) {
	defer Catch(&err)
	read := func(text string) (Position, error) { return r.findByName(ctx, text, starts) }
	if r.parse != nil {
		read = r.parseWithGame
	}
	if p, err = read(text); err == nil {
		return p, nil
	}
	// CSV files put an apostrophe before what a spreadsheet would run.
	if bare, ok := strings.CutPrefix(text, "'"); ok {
		if p, err := read(bare); err == nil {
			return p, nil
		}
	}
	return Position{}, fmt.Errorf("position %q: %w", text, err)
}

func (r *Rules) parseWithGame(text string) (Position, error) {
	defer r.guard("ParsePosition", nil)
	p, err := r.parse(text)
	if err == nil {
		checkMover("ParsePosition", p.Mover)
	}
	return p, err
}

// namesakeSearch is how many positions are looked at to make sure that no
// second one has the name that was typed.
const namesakeSearch = 200_000

func (r *Rules) findByName(ctx context.Context, text string, starts iter.Seq[Position]) (Position, error) {
	want := squeeze(text)
	var exact, boardOnly []Position
	var example string
	seen := 0
	_, err := r.Search(ctx, starts, func(p Position) bool {
		name := r.Name(p)
		if seen++; seen <= 2 {
			example = name
		}
		if name == text || squeeze(name) == want {
			exact = append(exact, p)
		} else if r.name == nil && squeeze(fmt.Sprint(p.Board)) == want {
			boardOnly = append(boardOnly, p)
		}
		return seen >= namesakeSearch && len(exact)+len(boardOnly) > 0
	})
	if len(exact) > 1 {
		if same := slices.DeleteFunc(slices.Clone(exact), func(p Position) bool { return r.Name(p) != text }); len(same) == 1 {
			exact = same
		}
	}
	switch {
	case errors.Is(err, limit.ErrReached):
		return Position{}, fmt.Errorf("not found before %w; give the game a ParsePosition method, or name the position by its moves", err)
	case err != nil:
		return Position{}, err
	case len(exact) == 1:
		return exact[0], nil
	case len(exact) > 1:
		return Position{}, fmt.Errorf("%d different positions print so; name the one you mean by its moves", len(exact))
	case len(boardOnly) == 1:
		return boardOnly[0], nil
	case len(boardOnly) > 1:
		return Position{}, errors.New(`say who is to move: add "white" or "black"`)
	}
	return Position{}, fmt.Errorf("%w; positions look like %q", ErrNotReached, example)
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

const moveSeparators = " \t\r\n,"

// Play makes a list of moves, separated by spaces or commas, and returns the
// position after each.
func (r *Rules) Play(from Position, text string) (line []Position, err error) {
	defer Catch(&err)
	for _, rest := range r.splitMoves(text) {
		for strings.Trim(rest, moveSeparators) != "" {
			if from, rest, err = r.playFirst(from, rest); err != nil {
				return nil, fmt.Errorf("move %d, %w", len(line)+1, err)
			}
			line = append(line, from)
		}
	}
	return line, nil
}

func (r *Rules) splitMoves(text string) []string {
	splitter, ok := r.Game.(games.MoveSplitter)
	if !ok {
		return []string{text}
	}
	defer r.guard("SplitMoves", nil)
	return splitter.SplitMoves(text)
}

// playFirst makes the move that text begins with. A name may hold spaces and
// commas itself, so the longest one that fits is taken.
func (r *Rules) playFirst(from Position, text string) (to Position, rest string, err error) {
	_, next := r.Bridges(from)
	names := r.MoveNames(from, next)
	if i := slices.Index(names, text); i >= 0 {
		return next[i], "", nil
	}
	text = strings.TrimLeft(text, moveSeparators)
	for _, typed := range []string{text, strings.TrimPrefix(text, "'")} {
		if i := longestName(names, typed); i >= 0 {
			return next[i], typed[len(names[i]):], nil
		}
	}
	word := text
	if end := strings.IndexAny(text, moveSeparators); end >= 0 {
		word, rest = text[:end], text[end:]
	}
	if len(next) == 0 {
		return to, "", fmt.Errorf("%q: the game is already over at %q", word, r.Name(from))
	}
	reason := "not a legal move"
	if r.parseMove != nil {
		board, err := r.parseMoveWithGame(from, word)
		if err != nil {
			reason = err.Error()
		} else if i := slices.IndexFunc(next, func(p Position) bool { return p.Board == board }); i >= 0 {
			return next[i], rest, nil
		}
	}
	return to, "", fmt.Errorf("%q: %s; at %q %s can play %s", word, reason, r.Name(from), words.Player(from.Mover), words.List(names, 20))
}

func longestName(names []string, text string) int {
	longest := -1
	for i, name := range names {
		rest, ok := strings.CutPrefix(text, name)
		if ok && (rest == "" || strings.IndexByte(moveSeparators, rest[0]) >= 0) && (longest < 0 || len(name) > len(names[longest])) {
			longest = i
		}
	}
	return longest
}

func (r *Rules) parseMoveWithGame(from Position, text string) (Board, error) {
	defer r.guard("ParseMove", &from)
	return r.parseMove(from, text)
}
