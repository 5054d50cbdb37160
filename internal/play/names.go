package play

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/crab/crab/games"
)

func bindNotation[B comparable](r *Rules, game games.Game[B]) {
	if g, ok := game.(games.PositionNamer[B]); ok {
		r.name = func(p Position) string { return g.PositionName(p.Board.(B), p.Mover) }
	}
	if g, ok := game.(games.PositionParser[B]); ok {
		r.parse = func(text string) (Position, error) {
			board, mover, err := g.ParsePosition(text)
			return Position{Board: board, Mover: mover}, err
		}
	}
	if g, ok := game.(games.MoveNamer[B]); ok {
		r.moveName = func(from, to Position) string { return g.MoveName(from.Board.(B), from.Mover, to.Board.(B)) }
	}
	if g, ok := game.(games.MoveParser[B]); ok {
		r.parseMove = func(from Position, text string) (Board, error) { return g.ParseMove(from.Board.(B), from.Mover, text) }
	}
	if g, ok := game.(games.Explainer[B]); ok {
		r.explain = func(p Position) string { return g.ExplainAbsence(p.Board.(B), p.Mover) }
	}
	if g, ok := game.(games.Picturer[B]); ok {
		r.picture = func(board Board) games.Picture { return g.Picture(board.(B)) }
	}
}

func plainName(board Board, mover games.Player) string { return fmt.Sprintf("%v %v", board, mover) }

// Name is the position in the game's notation.
func (r *Rules) Name(p Position) string {
	if r.name == nil {
		return plainName(p.Board, p.Mover)
	}
	defer r.guard("PositionName", &p)
	return r.name(p)
}

// Missing says of which position a lookup failed, and why if the game can tell.
func (r *Rules) Missing(p Position, cause error) error {
	defer r.guard("ExplainAbsence", &p)
	if r.explain != nil && errors.Is(cause, ErrNotReached) {
		if reason := r.explain(p); reason != "" {
			return fmt.Errorf("position %q: %w; %s", r.Name(p), cause, reason)
		}
	}
	return fmt.Errorf("position %q: %w", r.Name(p), cause)
}

// MoveNames names the move to each of next, which must hold no repeats. Names
// that would be the same are numbered, so that each can be typed back.
func (r *Rules) MoveNames(from Position, next []Position) []string {
	names := make([]string, len(next))
	taken := make(map[string]bool, len(next))
	var clashes []int
	for i, to := range next {
		names[i] = r.plainMoveName(from, to)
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

func (r *Rules) plainMoveName(from, to Position) string {
	var name string
	switch {
	case r.moveName != nil:
		defer r.guard("MoveName", &from)
		name = r.moveName(from, to)
	case r.name != nil:
		name = r.Name(to)
	default:
		name = fmt.Sprint(to.Board)
	}
	if name == "" {
		return `""`
	}
	return name
}

// Picture draws the position's board, if the game can.
func (r *Rules) Picture(p Position) (games.Picture, bool) {
	if r.picture == nil {
		return games.Picture{}, false
	}
	defer r.guard("Picture", &p)
	picture := r.picture(p.Board)
	for _, row := range picture.Cells {
		if len(row) > 0 {
			return picture, true
		}
	}
	return games.Picture{}, false
}
