// Package drawing is a vector picture that every writer can show. Boards,
// diagrams and charts are drawn once, in these shapes.
//
// Lengths are in points, with y running down.
package drawing

import (
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/fonts"
)

// Drawing is a picture with its size.
type Drawing struct {
	Width, Height float64
	// Alt describes it to someone who cannot see it.
	Alt    string
	Shapes []Shape
}

// Add draws shapes over what is there.
func (d *Drawing) Add(shapes ...Shape) { d.Shapes = append(d.Shapes, shapes...) }

// At is the drawing as a shape of another, with its top left corner at x, y.
func (d *Drawing) At(x, y float64) Group { return Group{Offset: Point{x, y}, Shapes: d.Shapes} }

// Shape is a Rect, Circle, Path, Text or Group.
type Shape interface{ shape() }

// Point is a place in a drawing.
type Point struct{ X, Y float64 }

// Style says how a shape is painted.
type Style struct {
	Fill, Stroke Color
	Width        float64
	Dashed       bool
}

// Rect is a rectangle.
type Rect struct {
	X, Y, Width, Height float64
	Style               Style
}

// Circle is a circle.
type Circle struct {
	Center Point
	Radius float64
	Style  Style
}

// Path runs through its points. If Curved, the points after the first come in
// threes, each a cubic Bézier curve. A path with a fill is closed.
type Path struct {
	Points []Point
	Curved bool
	Style  Style
}

// Text is one line. At is the middle of its height.
type Text struct {
	At     Point
	Text   string
	Size   float64
	Color  Color
	Anchor Anchor
	Bold   bool
}

// Anchor says which part of a line of text is at its place.
type Anchor uint8

// The anchors.
const (
	Middle Anchor = iota
	Start
	End
)

// Group holds shapes that belong together.
type Group struct {
	Offset Point
	// Class names the kind of thing, and Title the thing itself.
	Class, Title string
	// Key lets a script tell which island this is.
	Key    string
	Shapes []Shape
}

func (Rect) shape()   {}
func (Circle) shape() {}
func (Path) shape()   {}
func (Text) shape()   {}
func (Group) shape()  {}

// Shown is the text as it is drawn.
func (t Text) Shown() string { return words.Visible(t.Text) }

// Width is how much room the text takes.
func (t Text) Width() float64 { return fonts.Sans(t.Bold).Width(t.Shown(), t.Size) }

// Baseline is the y on which the letters stand.
func (t Text) Baseline() float64 { return t.At.Y + 0.36*t.Size }

// Left is where text of the given width begins.
func (t Text) Left(width float64) float64 {
	shareBefore := [...]float64{Middle: 0.5, Start: 0, End: 1}
	return t.At.X - width*shareBefore[t.Anchor]
}

// Line is a straight stroke.
func Line(x1, y1, x2, y2 float64, style Style) Path {
	return Path{Points: []Point{{x1, y1}, {x2, y2}}, Style: style}
}

// Flatten visits every shape but the groups, with the offset that it has from them.
func Flatten(shapes []Shape, offset Point, visit func(Shape, Point)) {
	for _, shape := range shapes {
		if group, ok := shape.(Group); ok {
			Flatten(group.Shapes, Point{offset.X + group.Offset.X, offset.Y + group.Offset.Y}, visit)
		} else {
			visit(shape, offset)
		}
	}
}

// Shorten cuts text to a number of characters, and shows that it did.
func Shorten(text string, characters int) string {
	if runes := []rune(text); len(runes) > characters {
		return string(runes[:characters-1]) + "…"
	}
	return text
}
