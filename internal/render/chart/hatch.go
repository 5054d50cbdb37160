package chart

import (
	"github.com/crab/crab/internal/render/drawing"
)

// hatching is diagonal lines across a rectangle. They are one path, which runs
// from each to the next along the border, since a chart has thousands.
func hatching(r drawing.Rect) drawing.Path {
	const spacing = 5
	// The line at a distance d from the top left corner has one end on the way
	// round by the top right corner, and one on the way by the bottom left.
	ways := [2]func(d float64) drawing.Point{
		func(d float64) drawing.Point {
			return drawing.Point{X: r.X + min(d, r.Width), Y: r.Y + max(d-r.Width, 0)}
		},
		func(d float64) drawing.Point {
			return drawing.Point{X: r.X + max(d-r.Height, 0), Y: r.Y + min(d, r.Height)}
		},
	}
	corners := [2]float64{r.Width, r.Height}
	path := drawing.Path{Style: drawing.Style{Stroke: drawing.Dark, Width: hairline}}
	for i := range int((r.Width + r.Height) / spacing) {
		from, d := i%2, spacing*(float64(i)+0.5)
		if corner := corners[from]; i > 0 && d-spacing < corner && corner < d {
			path.Points = append(path.Points, ways[from](corner))
		}
		path.Points = append(path.Points, ways[from](d), ways[1-from](d))
	}
	return path
}
