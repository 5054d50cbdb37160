package adapter

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/crab/crab/games"
)

func bindNotation[B comparable](g *Game, game games.Game[B]) {
	if method, ok := game.(games.PositionNamer[B]); ok {
		g.name = func(p Position) string { return method.PositionName(p.Board.(B), p.Mover) }
	}
	if method, ok := game.(games.PositionParser[B]); ok {
		g.parse = func(text string) (Position, error) {
			board, mover, err := method.ParsePosition(text)
			return Position{Board: board, Mover: mover}, err
		}
	}
	if method, ok := game.(games.MoveNamer[B]); ok {
		g.moveName = func(from, to Position) string { return method.MoveName(from.Board.(B), from.Mover, to.Board.(B)) }
	}
	if method, ok := game.(games.MoveParser[B]); ok {
		g.parseMove = func(from Position, text string) (Board, error) {
			return method.ParseMove(from.Board.(B), from.Mover, text)
		}
	}
	if method, ok := game.(games.Explainer[B]); ok {
		g.explain = func(p Position) string { return method.ExplainAbsence(p.Board.(B), p.Mover) }
	}
	if method, ok := game.(games.Picturer[B]); ok {
		g.picture = func(board Board) games.Picture { return method.Picture(board.(B)) }
	}
}

func plainName(board Board, mover games.Player) string { return fmt.Sprintf("%v %v", board, mover) }

// Name is the position in the game's notation.
func (g *Game) Name(p Position) string {
	if g.name == nil {
		return plainName(p.Board, p.Mover)
	}
	defer g.guard("PositionName", &p)
	return g.name(p)
}

// Missing says of which position a lookup failed, and why if the game can tell.
func (g *Game) Missing(p Position, cause error) error {
	defer g.guard("ExplainAbsence", &p)
	if g.explain != nil && errors.Is(cause, ErrNotReached) {
		if reason := g.explain(p); reason != "" {
			return fmt.Errorf("position %q: %w; %s", g.Name(p), cause, reason)
		}
	}
	return fmt.Errorf("position %q: %w", g.Name(p), cause)
}

// MoveNames names the move to each of next, which must hold no repeats. Names
// that would be the same are numbered, so that each can be typed back.
func (g *Game) MoveNames(from Position, next []Position) []string {
	names := make([]string, len(next))
	taken := make(map[string]bool, len(next))
	var clashes []int
	for i, to := range next {
		names[i] = g.plainMoveName(from, to)
		if taken[names[i]] {
			clashes = append(clashes, i)
		}
		taken[names[i]] = true
	}
	repeats := map[string]int{}
	for _, i := range clashes {
		base := names[i]
		for taken[names[i]] {
			repeats[base]++
			names[i] = base + "#" + strconv.Itoa(repeats[base]+1)
		}
		taken[names[i]] = true
	}
	return names
}

func (g *Game) plainMoveName(from, to Position) string {
	var name string
	switch {
	case g.moveName != nil:
		defer g.guard("MoveName", &from)
		name = g.moveName(from, to)
	case g.name != nil:
		name = g.Name(to)
	default:
		name = fmt.Sprint(to.Board)
	}
	if name == "" {
		return `""`
	}
	return name
}

// Picture draws the position's board, if the game can.
func (g *Game) Picture(p Position) (games.Picture, bool) {
	if g.picture == nil {
		return games.Picture{}, false
	}
	defer g.guard("Picture", &p)
	picture := g.picture(p.Board)
	for _, row := range picture.Cells {
		if len(row) > 0 {
			return picture, true
		}
	}
	return games.Picture{}, false
}
