package chart

import (
	"math"

	"github.com/crab/crab/internal/render/drawing"
)

// look is how a series of [Lines] is drawn. Its marker tells it from the others without the help of colour.
type look struct {
	color drawing.Color
	// corners is 0 for a circle. The first lies at turn, in degrees clockwise from the top.
	corners int
	turn    float64
	isStar  bool
	// isHollow is set once the shapes have all been used.
	isHollow bool
}

// looks has colours of middling lightness, which show on a light page and on a dark one.
var looks = []look{
	{color: 0x2f81d6},
	{color: 0xd2691e, corners: 4, turn: 45},
	{color: 0x1f9a6f, corners: 3},
	{color: 0xc2579f, corners: 4},
	{color: 0x8b72e0, corners: 3, turn: 180},
	{color: 0xa38a14, corners: 10, isStar: true},
	{color: 0xe0504f, corners: 8, turn: 45, isStar: true},
	{color: 0x7d8894, corners: 3, turn: 90},
}

func lookOf(series int) look {
	l := looks[series%len(looks)]
	l.isHollow = series/len(looks)%2 == 1
	return l
}

const markerRadius = 2.8

func (l look) marker(at drawing.Point) []drawing.Shape {
	style := drawing.Style{Fill: l.color, Stroke: l.color, Width: 0.7}
	if l.isHollow {
		style.Fill = drawing.Paper
	}
	if l.corners == 0 {
		return []drawing.Shape{drawing.Circle{Center: at, Radius: markerRadius, Style: style}}
	}
	outline := drawing.Path{Style: style}
	for i := range l.corners {
		radius := 1.25 * markerRadius // so that it looks as large as the circle
		if l.isStar {
			radius *= []float64{1.15, 0.42}[i%2]
		}
		sin, cos := math.Sincos(2 * math.Pi * (l.turn/360 + float64(i)/float64(l.corners)))
		outline.Points = append(outline.Points, drawing.Point{X: at.X + radius*sin, Y: at.Y - radius*cos})
	}
	return []drawing.Shape{outline}
}

// arrowReach is how far above its marker an arrow ends.
const arrowReach = 11.0

// arrow points up from a marker, to say that the true value is higher.
func arrow(from drawing.Point, color drawing.Color) []drawing.Shape {
	style := drawing.Style{Stroke: color, Width: 0.9}
	x, tip := from.X, from.Y-arrowReach
	head := []drawing.Point{{X: x - 2.2, Y: tip + 3}, {X: x, Y: tip}, {X: x + 2.2, Y: tip + 3}}
	shaft := drawing.Line(x, from.Y-markerRadius, x, tip, style)
	return []drawing.Shape{shaft, drawing.Path{Points: head, Style: style}}
}

func whisker(x, low, high float64, color drawing.Color) []drawing.Shape {
	const half = 2
	style := drawing.Style{Stroke: color, Width: 0.7}
	return []drawing.Shape{
		drawing.Line(x, low, x, high, style),
		drawing.Line(x-half, low, x+half, low, style),
		drawing.Line(x-half, high, x+half, high, style),
	}
}
