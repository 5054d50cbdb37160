package adapter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
)

// This file reads lists of moves.

const moveSeparators = " \t\r\n,"

// withoutByteOrderMark takes off the byte-order mark that a shell passes on from a file.
// Of UTF-16 it leaves the mark and the ASCII.
func withoutByteOrderMark(text string) string {
	for _, mark := range []string{"\uFEFF", "\xff\xfe", "\xfe\xff"} {
		text = strings.TrimPrefix(text, mark)
	}
	return text
}

// Record is a list of moves, which may say where it begins.
type Record struct {
	// Start is nil unless the text gives a position, as PGN can.
	Start *Position
	parts []string
}

// Parts counts the moves as far as the game itself has told them apart. It is 1 for a game that does not.
func (r Record) Parts() int { return len(r.parts) }

// ReadRecord reads a list of moves, separated by spaces or commas, or in the game's own way.
func (g *Game) ReadRecord(ctx context.Context, text string) (_ Record, err error) {
	defer Catch(&err)
	record, err := g.splitRecord(withoutByteOrderMark(text))
	if err != nil || record.Position == "" {
		return Record{parts: record.Moves}, err
	}
	start, err := g.Parse(ctx, record.Position, g.Starts())
	if err != nil {
		return Record{}, fmt.Errorf("the record's %w", err)
	}
	return Record{&start, record.Moves}, nil
}

func (g *Game) splitRecord(text string) (games.Record, error) {
	defer guard("ReadRecord or SplitMoves")
	if reader := g.general.RecordReader; reader != nil {
		const dosEndOfFile = "\x1a"
		return reader.ReadRecord(strings.NewReplacer("\r\n", "\n", "\r", "\n", dosEndOfFile, "").Replace(text))
	}
	if splitter := g.general.MoveSplitter; splitter != nil {
		return games.Record{Moves: splitter.SplitMoves(text)}, nil
	}
	return games.Record{Moves: []string{text}}, nil
}

// Play reads a list of moves and makes them. It returns the position after each.
func (g *Game) Play(from Position, text string) ([]Position, error) {
	record, err := g.ReadRecord(context.Background(), text)
	if err != nil {
		return nil, err
	}
	return g.Replay(from, record)
}

// Replay makes the moves of a record, and returns the position after each.
func (g *Game) Replay(from Position, record Record) (line []Position, err error) {
	defer Catch(&err)
	if record.Start != nil && *record.Start != from {
		return nil, fmt.Errorf("the record begins at %q, and not at %q", g.Name(*record.Start), g.Name(from))
	}
	typed := 0
	for _, rest := range record.parts {
		more := holdsMove(rest) || g.namesMove(from, rest)
		for more {
			var reached []Position
			typed++
			reached, rest, err = g.playPastPass(from, rest)
			if err != nil {
				return nil, fmt.Errorf("move %d, %w", typed, err)
			}
			line = append(line, reached...)
			from = line[len(line)-1]
			more = holdsMove(rest)
		}
	}
	return line, nil
}

func holdsMove(text string) bool { return strings.Trim(text, moveSeparators) != "" }

// namesMove is for a name such as ",", which would else pass for no move at all.
func (g *Game) namesMove(from Position, text string) bool {
	if text == "" {
		return false
	}
	_, next := g.Bridges(from)
	return slices.Contains(g.MoveNames(from, next), text)
}

// playPastPass is playFirst for records that leave out a pass where there is no other move.
func (g *Game) playPastPass(from Position, text string) (reached []Position, rest string, err error) {
	to, rest, err := g.playFirst(from, text)
	if err == nil {
		return []Position{to}, rest, nil
	}
	_, next := g.Bridges(from)
	pass := Position{Board: from.Board, Mover: from.Mover.Opponent()}
	if len(next) != 1 || next[0] != pass {
		return nil, "", err
	}
	to, rest, err = g.playFirst(pass, text)
	return []Position{pass, to}, rest, err
}

// playFirst makes the move that text begins with. A name may hold spaces and
// commas itself, so the longest one that fits is taken.
func (g *Game) playFirst(from Position, text string) (to Position, rest string, err error) {
	_, next := g.Bridges(from)
	view := g.View(from, next)
	names := view.Names()
	if i := slices.Index(names, text); i >= 0 {
		return next[i], "", nil
	}
	if i, rest := firstMove(names, text); i >= 0 {
		return next[i], rest, nil
	}
	shown := view.DisplayNames()
	if i, rest := firstMove(shown, text); i >= 0 {
		return next[i], rest, nil
	}
	word := strings.TrimLeft(text, moveSeparators)
	if end := strings.IndexAny(word, moveSeparators); end >= 0 {
		word, rest = word[:end], word[end:]
	}
	if len(next) == 0 {
		return to, "", fmt.Errorf("%q: the game is already over at %q", word, g.Name(from))
	}
	reason := errors.New("not a legal move")
	if g.parseMove != nil {
		board, err := g.parseMoveWithGame(from, word)
		i := slices.IndexFunc(next, func(p Position) bool { return p.Board == board })
		if err == nil && i >= 0 {
			return next[i], rest, nil
		}
		reason = cmp.Or(err, reason)
	} else if i := view.spelt(word); i >= 0 {
		return next[i], rest, nil
	}
	return to, "", fmt.Errorf("%q: %s; at %q %s can play %s",
		word, reason.Error(), g.Name(from), words.Player(from.Mover), words.List(shown, 20))
}

// firstMove finds the longest of the names that text begins with, as it is or as
// crab prints it, and returns the rest of the text. It gives -1 if there is none.
func firstMove(names []string, text string) (at int, rest string) {
	trimmed := strings.TrimLeft(text, moveSeparators)
	at, rest = -1, text
	try := func(i int, spelling, typed string) {
		after, ok := strings.CutPrefix(typed, spelling)
		whole := after == "" || strings.IndexByte(moveSeparators, after[0]) >= 0
		if ok && spelling != "" && whole && (at < 0 || len(after) < len(rest)) {
			at, rest = i, after
		}
	}
	// Of two that fit equally, the one that is tried first stays.
	for _, typed := range []string{text, trimmed, strings.TrimPrefix(trimmed, "'")} {
		for i, name := range names {
			try(i, name, typed)
		}
		for i, name := range names {
			try(i, words.Visible(name), typed)
			try(i, strings.Trim(words.Visible(name), moveSeparators), typed)
		}
	}
	return at, rest
}

func (g *Game) parseMoveWithGame(from Position, text string) (Board, error) {
	defer guardAt("ParseMove", from)
	return g.parseMove(from, text)
}
