package drawing

import "github.com/crab/crab/internal/render/fonts"

// Canvas is a surface that fills and strokes outlines, and sets text.
type Canvas interface {
	fonts.Pen
	ClosePath()
	// Begin comes before an outline, and End after it.
	Begin(Style)
	End(Style)
	Text(Text)
}

// Paint draws on a canvas at a scale, with the top left corner at a point.
func (d *Drawing) Paint(c Canvas, corner Point, scale float64) {
	Flatten(d.Shapes, Point{}, func(shape Shape, offset Point) {
		place := func(p Point) Point {
			return Point{corner.X + (offset.X+p.X)*scale, corner.Y + (offset.Y+p.Y)*scale}
		}
		switch s := shape.(type) {
		case Text:
			s.At = place(s.At)
			s.Size *= scale
			c.Text(s)
		case Rect:
			right, bottom := s.X+s.Width, s.Y+s.Height
			corners := []Point{{s.X, s.Y}, {right, s.Y}, {right, bottom}, {s.X, bottom}}
			Path{Points: corners, Style: s.Style}.paint(c, place, scale, true)
		case Circle:
			s.path().paint(c, place, scale, true)
		case Path:
			s.paint(c, place, scale, s.Style.Fill != 0)
		}
	})
}

// QuarterCircle is where the control points of one lie.
const QuarterCircle = 0.5523

func (s Circle) path() Path {
	const k = QuarterCircle
	points := []Point{
		{1, 0},
		{1, k}, {k, 1}, {0, 1},
		{-k, 1}, {-1, k}, {-1, 0},
		{-1, -k}, {-k, -1}, {0, -1},
		{k, -1}, {1, -k}, {1, 0},
	}
	for i, p := range points {
		points[i] = Point{s.Center.X + p.X*s.Radius, s.Center.Y + p.Y*s.Radius}
	}
	return Path{Points: points, Curved: true, Style: s.Style}
}

func (p Path) paint(c Canvas, place func(Point) Point, scale float64, closed bool) {
	p.Style.Width *= scale
	if p.Style.Width == 0 {
		p.Style.Stroke = 0
	}
	if len(p.Points) < 2 || p.Style.Fill == 0 && p.Style.Stroke == 0 {
		return
	}
	c.Begin(p.Style)
	first := place(p.Points[0])
	c.MoveTo(first.X, first.Y)
	rest := p.Points[1:]
	for len(rest) > 0 {
		to := place(rest[0])
		if p.Curved && len(rest) >= 3 {
			second, end := place(rest[1]), place(rest[2])
			c.CubicTo(to.X, to.Y, second.X, second.Y, end.X, end.Y)
			rest = rest[3:]
		} else {
			c.LineTo(to.X, to.Y)
			rest = rest[1:]
		}
	}
	if closed {
		c.ClosePath()
	}
	c.End(p.Style)
}
