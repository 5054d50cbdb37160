package adapter

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
)

// ErrNotReached reports a position that the starts do not lead to.
var ErrNotReached = errors.New("not reached from the start")

// Parse reads a position. For a game with no parser it looks for the name among
// the positions that the starts reach.
func (g *Game) Parse(ctx context.Context, text string, starts iter.Seq[Position]) (p Position, err error) {
	defer Catch(&err)
	read := func(text string) (Position, error) { return g.findByName(ctx, text, starts) }
	if g.parse != nil {
		read = g.parseWithGame
	}
	text = withoutByteOrderMark(text)
	p, err = read(text)
	if err == nil {
		return p, nil
	}
	for _, name := range g.printedAs(text) {
		if p, err := read(name); err == nil {
			return p, nil
		}
	}
	return Position{}, fmt.Errorf("position %q: %w", text, err)
}

// HasParser reports whether Parse reads a position without a search.
func (g *Game) HasParser() bool { return g.parse != nil }

// printedAs lists the other names that crab may have printed as text.
func (g *Game) printedAs(text string) (names []string) {
	if g.parse != nil { // a search by name compares what is printed
		names = words.Originals(text)
	}
	// CSV files put an apostrophe before what a spreadsheet would run.
	if bare, ok := strings.CutPrefix(text, "'"); ok {
		names = slices.Concat(names, []string{bare}, g.printedAs(bare))
	}
	return names
}

func (g *Game) parseWithGame(text string) (Position, error) {
	defer guard("ParsePosition")
	p, err := g.parse(text)
	if err == nil {
		checkMover("ParsePosition", p.Mover)
	}
	return p, err
}

// maxNamesSearched is how many positions are looked at to make sure that no
// second one has the name that was typed.
const maxNamesSearched = 200_000

// findByName searches from the starts. The name may leave out the mover, if the game has no notation of its own.
func (g *Game) findByName(ctx context.Context, text string, starts iter.Seq[Position]) (Position, error) {
	want := singleSpaced(text)
	var exact, boardOnly []Position
	var example string
	seen := 0
	_, err := g.Search(ctx, starts, func(p Position) bool {
		name := g.Name(p)
		seen++
		if seen <= 2 {
			example = name
		}
		if printsAs(name, want) {
			exact = append(exact, p)
		} else if g.name == nil && printsAs(fmt.Sprint(p.Board), want) {
			boardOnly = append(boardOnly, p)
		}
		return seen >= maxNamesSearched && len(exact)+len(boardOnly) > 0
	})
	if len(exact) > 1 {
		differs := func(p Position) bool { return g.Name(p) != text && words.Visible(g.Name(p)) != text }
		if same := slices.DeleteFunc(slices.Clone(exact), differs); len(same) == 1 {
			exact = same
		}
	}
	switch {
	case errors.Is(err, limit.ErrReached):
		const advice = "give the game a ParsePosition method, or name the position by its moves"
		return Position{}, fmt.Errorf("not found before %w; %s", err, advice)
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

func printsAs(name, want string) bool {
	return singleSpaced(name) == want || strings.Contains(want, `\`) && singleSpaced(words.Visible(name)) == want
}

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }
