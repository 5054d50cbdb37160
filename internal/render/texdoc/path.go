package texdoc

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/crab/crab/internal/render/drawing"
)

// path is a pen that writes an outline as TikZ.
type path struct {
	wholeNumbers bool
	steps        []string
	// points include those that control curves.
	points []drawing.Point
	curves int
	closed bool
}

// rounded writes a number with no more decimals than these. Adding 0 turns -0 into 0.
func rounded(x float64, decimals int) string {
	unit := math.Pow10(decimals)
	return strconv.FormatFloat(math.Round(x*unit)/unit+0, 'f', -1, 64)
}

func number(x float64) string { return rounded(x, 1) }

func coordinate(p drawing.Point) string { return "(" + number(p.X) + "," + number(p.Y) + ")" }

// visit notes a point, and gives its coordinate.
func (p *path) visit(x, y float64) string {
	if p.wholeNumbers {
		x, y = math.Round(x), math.Round(y)
	}
	point := drawing.Point{X: x, Y: y}
	p.points = append(p.points, point)
	return coordinate(point)
}

func (p *path) MoveTo(x, y float64) { p.steps = append(p.steps, p.visit(x, y)) }

func (p *path) LineTo(x, y float64) { p.steps = append(p.steps, "--", p.visit(x, y)) }

func (p *path) CubicTo(x1, y1, x2, y2, x, y float64) {
	p.steps = append(p.steps, ".. controls", p.visit(x1, y1), "and", p.visit(x2, y2), "..", p.visit(x, y))
	p.curves++
}

func (p *path) ClosePath() {
	p.steps = append(p.steps, "-- cycle")
	p.closed = true
}

// String names a rectangle or a circle as such, which is shorter and easier to edit.
func (p *path) String() string {
	if p.isRectangle() {
		return coordinate(p.points[0]) + " rectangle " + coordinate(p.points[2])
	}
	if center, radius, ok := p.circle(); ok {
		return coordinate(center) + " circle (" + rounded(radius, 2) + "pt)"
	}
	return strings.Join(p.steps, " ")
}

func (p *path) isRectangle() bool {
	if !p.closed || p.curves > 0 || len(p.points) != 4 {
		return false
	}
	a, b, c, d := p.points[0], p.points[1], p.points[2], p.points[3]
	return a.Y == b.Y && b.X == c.X && c.Y == d.Y && d.X == a.X
}

// circle knows the four curves that a [drawing.Circle] is painted as.
func (p *path) circle() (center drawing.Point, radius float64, ok bool) {
	if !p.closed || p.curves != 4 || len(p.points) != 13 {
		return center, 0, false
	}
	right, left := p.points[0], p.points[6]
	center = drawing.Point{X: (left.X + right.X) / 2, Y: right.Y}
	radius = right.X - center.X
	const k = drawing.QuarterCircle
	quarter := []drawing.Point{{X: 1}, {X: 1, Y: k}, {X: k, Y: 1}}
	var want []drawing.Point
	for range 4 {
		for i, q := range quarter {
			want = append(want, drawing.Point{X: center.X + q.X*radius, Y: center.Y + q.Y*radius})
			quarter[i] = drawing.Point{X: -q.Y, Y: q.X}
		}
	}
	isNear := func(a, b drawing.Point) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) < radius/100 }
	return center, radius, slices.EqualFunc(p.points, append(want, right), isNear)
}

// words is about how much of TeX's memory the path takes once it is painted.
func (p *path) words() int { return wordsToPath + wordsToPoint*len(p.points) }
