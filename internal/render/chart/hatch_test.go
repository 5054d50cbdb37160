package chart

import (
	"math"
	"testing"

	"github.com/crab/crab/internal/render/drawing"
)

func TestHatchingCrossesItsBarOnlyDiagonally(t *testing.T) {
	for _, r := range []drawing.Rect{
		{X: 3, Y: 7, Width: 36, Height: 91}, {Width: 203, Height: 11}, {Width: 12, Height: 8},
	} {
		points := Series{Hatched: true}.bar(r)[1].(drawing.Path).Points
		diagonals := 0
		for i, to := range points[1:] {
			from := points[i]
			onSide := from.X == to.X && (to.X == r.X || to.X == r.X+r.Width)
			onEnd := from.Y == to.Y && (to.Y == r.Y || to.Y == r.Y+r.Height)
			switch {
			case onSide || onEnd:
			case math.Abs(from.X+from.Y-to.X-to.Y) < 1e-9:
				diagonals++
			default:
				t.Errorf("in %v a line runs from %v to %v", r, from, to)
			}
		}
		if diagonals < 3 {
			t.Errorf("%v has %d lines", r, diagonals)
		}
	}
}
