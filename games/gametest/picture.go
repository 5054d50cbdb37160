package gametest

import (
	"slices"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/gamekit/places"
)

func (c *checker[B]) picture(p adapter.Position) *adapter.Fault {
	picture, ok := c.boxed.Picture(p)
	if !ok {
		return nil
	}
	width, height := places.Columns(picture), len(picture.Cells)
	if picture.Columns != nil && len(picture.Columns) != width || picture.Rows != nil && len(picture.Rows) != height {
		return faultf("Picture", "has %d by %d cells, but %d and %d captions",
			width, height, len(picture.Columns), len(picture.Rows))
	}
	named := map[string]bool{}
	for _, place := range picture.Places {
		if place.Name != "" && named[place.Name] {
			return faultf("Picture", "has two places named %q", place.Name)
		}
		named[place.Name] = true
	}
	return nil
}

// clicks checks that every move has clicks of its own, on what the picture has.
func (c *checker[B]) clicks(p adapter.Position) *adapter.Fault {
	if c.Clicker == nil {
		return nil
	}
	const method, maxMoves = "Clicks", 1000
	c.method = method
	picture, _ := c.boxed.Picture(p)
	_, next := c.boxed.Bridges(p)
	next = next[:min(len(next), maxMoves)]
	view := c.boxed.View(p, next)
	nameOf := func(move int) string { return view.DisplayNames()[move] }
	clickable := clickablesOf(picture)
	var ways []way
	for move := range next {
		all := view.Clicks(move)
		if len(all) == 0 || slices.ContainsFunc(all, func(clicks []string) bool { return len(clicks) == 0 }) {
			return faultf(method, "gives no click for the move %q", nameOf(move))
		}
		for _, clicks := range all {
			if i := slices.IndexFunc(clicks, func(name string) bool { return !clickable[name] }); i >= 0 {
				return faultf(method, "gives %q for the move %q, but the picture has no such place or choice",
					clicks[i], nameOf(move))
			}
			ways = append(ways, way{clicks, move})
		}
	}
	// In this order, a way comes just before those that begin with it.
	slices.SortStableFunc(ways, func(a, b way) int { return slices.Compare(a.clicks, b.clicks) })
	for i, first := range ways {
		for _, other := range ways[i+1:] {
			if !other.beginsWith(first) {
				break
			}
			if other.move != first.move {
				return faultf(method, "does not tell the move %q from %q: both begin with %s",
					nameOf(first.move), nameOf(other.move), strings.Join(first.clicks, ", "))
			}
		}
	}
	return nil
}

func clickablesOf(picture games.Picture) map[string]bool {
	clickable := map[string]bool{}
	for _, name := range slices.Concat(places.Names(picture), picture.Choices) {
		clickable[name] = name != ""
	}
	return clickable
}

// way is one way to click a move.
type way struct {
	clicks []string
	move   int
}

func (w way) beginsWith(other way) bool {
	return len(w.clicks) >= len(other.clicks) && slices.Equal(w.clicks[:len(other.clicks)], other.clicks)
}
