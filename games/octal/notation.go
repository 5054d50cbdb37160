package octal

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/notation"
)

var knownAs = map[string]string{"0.77": "Kayles", "0.137": "Dawson's chess", "0.07": "Dawson's Kayles"}

// Describe implements [games.Describer].
func (g *Game) Describe() games.Description {
	var ways []string
	for taken, digit := range g.digits {
		var left []string
		for i, heaps := range []string{"nothing", "one heap", "two heaps"} {
			if digit>>i&1 != 0 {
				left = append(left, heaps)
			}
		}
		if left != nil {
			ways = append(ways, fmt.Sprintf("%d and leave %s", taken, strings.Join(left, " or ")))
		}
	}
	rules := "There is no move."
	if ways != nil {
		rules = "From one heap, a move may take " + strings.Join(ways, "; or ") +
			". The move 10:3+5 turns a heap of 10 into heaps of 3 and 5."
	}
	name := cmp.Or(knownAs[g.options.Code], "The octal game "+g.options.Code)
	return games.Description{
		Title: fmt.Sprintf("%s from a heap of %d", name, g.options.Heap), Rules: rules + " Whoever cannot move loses.",
	}
}

func join(heaps []int) string { return cmp.Or(notation.Join(heaps, "+"), "0") }

// PositionName implements [games.PositionNamer].
func (g *Game) PositionName(board Board, mover games.Player) string {
	return join(g.Heaps(board)) + " " + mover.String()
}

// ParsePosition implements [games.PositionParser]. The heaps may come in any order.
func (*Game) ParsePosition(text string) (Board, games.Player, error) {
	text, mover, _ := notation.CutMover(text)
	heaps, err := notation.Numbers(text, "+,", max(len(notation.Fields(text, "+,")), 1))
	if err != nil {
		return "", mover, fmt.Errorf(`%w; a position looks like "3+4 white"`, err)
	}
	total := 0
	for _, heap := range heaps {
		total += min(heap, maxTokens+1)
	}
	if total > maxTokens {
		return "", mover, fmt.Errorf("a position holds at most %d tokens", maxTokens)
	}
	return boardOf(heaps), mover, nil
}

// moveBetween finds the heap that a move was made in, and what is left of it.
func (g *Game) moveBetween(from, to Board) (heap int, left []int) {
	left = g.Heaps(to)
	for _, before := range g.Heaps(from) {
		if i := slices.Index(left, before); i >= 0 {
			left = slices.Delete(left, i, i+1)
		} else {
			heap = before
		}
	}
	return heap, left
}

// MoveName implements [games.MoveNamer].
func (g *Game) MoveName(from Board, _ games.Player, to Board) string {
	heap, left := g.moveBetween(from, to)
	return fmt.Sprintf("%d:%s", heap, join(left))
}

// ParseMove implements [games.MoveParser]. What is left may come in either order.
func (g *Game) ParseMove(from Board, mover games.Player, text string) (Board, error) {
	typed, err := notation.Numbers(text, ":+", min(max(len(notation.Fields(text, ":+")), 2), 3))
	if err != nil {
		return from, errors.New("a move is a heap and what is left of it, as in 10:3+5")
	}
	heaps := g.Heaps(from)
	at := slices.Index(heaps, typed[0])
	if at < 0 {
		return from, fmt.Errorf("there is no heap of %d", typed[0])
	}
	to := boardOf(slices.Replace(heaps, at, at+1, typed[1:]...))
	if !slices.Contains(g.Moves(from, mover, nil), to) {
		return from, fmt.Errorf("the code %s does not allow that", g.options.Code)
	}
	return to, nil
}
