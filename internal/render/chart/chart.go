// Package chart draws stacked bar charts.
//
// They are drawn in the shapes of package drawing, not by a plotting library,
// so that they share the diagram's colours and font and follow a dark page.
package chart

import (
	"math"

	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/drawing"
)

// Chart is one stack of bars for each category.
type Chart struct {
	Title      string
	Categories []string
	Series     []Series
	// Shares scales each stack to 100%.
	Shares bool
}

// Series is one colour of bar, with a value for each category.
type Series struct {
	Name   string
	Color  drawing.Color
	Values []float64
}

const (
	width    = 470.0
	textSize = 8.0
	// top is where the plot begins, under the title and the legend.
	top      = 38.0
	hairline = 0.4
)

// style is that of the series' bars and of its swatch.
func (s Series) style() drawing.Style {
	return drawing.Style{Fill: s.Color, Stroke: drawing.Muted, Width: hairline}
}

// roomFor is the width of a label, with a gap beside it.
func roomFor(text string) float64 { return label(text, 0, 0, drawing.Start).Width() + 6 }

func label(text string, x, y float64, anchor drawing.Anchor) drawing.Text {
	return drawing.Text{At: drawing.Point{X: x, Y: y}, Text: text, Size: textSize, Color: drawing.Ink, Anchor: anchor}
}

func (c Chart) total(category int) (sum float64) {
	for _, s := range c.Series {
		sum += s.Values[category]
	}
	return sum
}

// stack visits a category's bars, each with its ends as fractions of the axis.
func (c Chart) stack(category int, axis float64, visit func(from, to float64, style drawing.Style)) {
	if c.Shares {
		axis = c.total(category)
	}
	var sum float64
	for _, s := range c.Series {
		if value := s.Values[category]; value > 0 {
			visit(sum/axis, (sum+value)/axis, s.style())
			sum += value
		}
	}
}

// scale chooses round ticks that cover the highest stack.
func (c Chart) scale() (axis float64, ticks []string) {
	if c.Shares {
		return 1, []string{"0%", "25%", "50%", "75%", "100%"}
	}
	highest := 1.0
	for i := range c.Categories {
		highest = max(highest, c.total(i))
	}
	// The step is 1, 2 or 5 times a power of ten.
	const maxSteps = 5
	step := math.Pow(10, max(math.Floor(math.Log10(highest/maxSteps)), 0))
	for _, factor := range []float64{2, 2.5, 2} {
		if highest/step > maxSteps {
			step *= factor
		}
	}
	ticks = []string{"0"}
	for axis < highest {
		axis += step
		ticks = append(ticks, words.Number(int64(axis)))
	}
	return axis, ticks
}

// begin makes a drawing with the title and the legend.
func (c Chart) begin(height float64) *drawing.Drawing {
	d := &drawing.Drawing{Width: width, Height: height, Alt: c.Title}
	title := label(c.Title, 0, 7, drawing.Start)
	title.Size, title.Bold = textSize+2, true
	d.Add(title)
	x := 1.0
	for _, s := range c.Series {
		if s.Name != "" {
			name := label(s.Name, x+16, 23, drawing.Start)
			d.Add(drawing.Rect{X: x, Y: 19, Width: 12, Height: 8, Style: s.style()}, name)
			x += name.Width() + 28
		}
	}
	return d
}

// Columns draws the stacks upright, over an axis with this title.
func (c Chart) Columns(axisTitle string) *drawing.Drawing {
	const (
		plotHeight = 120.0
		bottom     = top + plotHeight
		right      = width - 12
		widestBar  = 36
	)
	d := c.begin(bottom + 28)
	axis, ticks := c.scale()
	left := roomFor(ticks[len(ticks)-1])
	for i, tick := range ticks {
		y := bottom - plotHeight*float64(i)/float64(len(ticks)-1)
		d.Add(drawing.Line(left, y, right, y, drawing.Style{Stroke: drawing.Rule, Width: hairline}),
			label(tick, left-4, y, drawing.End))
	}
	pitch := (right - left) / float64(max(len(c.Categories), 1))
	bar := min(0.8*pitch, widestBar)
	free := 0.0 // a name that would begin before this is left out
	for i, category := range c.Categories {
		x := left + pitch*(float64(i)+0.5)
		c.stack(i, axis, func(from, to float64, style drawing.Style) {
			d.Add(drawing.Rect{
				X: x - bar/2, Y: bottom - to*plotHeight, Width: bar, Height: (to - from) * plotHeight, Style: style,
			})
		})
		name := label(category, x, bottom+8, drawing.Middle)
		if half := name.Width() / 2; x-half >= free && x+half <= width {
			d.Add(name)
			free = x + half + 6
		}
	}
	d.Add(label(axisTitle, (left+width)/2, bottom+21, drawing.Middle))
	return d
}

// Bars draws the stacks on their sides, each with its note at the end.
func (c Chart) Bars(notes []string) *drawing.Drawing {
	const pitch, longestName = 15.0, 36
	first := top
	if c.Series[0].Name == "" { // there is no legend
		first -= 16
	}
	d := c.begin(first + pitch*float64(len(c.Categories)))
	var left, right, axis float64
	for i, category := range c.Categories {
		left = max(left, roomFor(drawing.Shorten(category, longestName)))
		right = max(right, roomFor(notes[i]))
		axis = max(axis, c.total(i))
	}
	room := max(width-left-right, 100)
	d.Width = left + room + right
	for i, category := range c.Categories {
		y := first + pitch*float64(i)
		end := left
		c.stack(i, axis, func(from, to float64, style drawing.Style) {
			d.Add(drawing.Rect{X: left + from*room, Y: y, Width: (to - from) * room, Height: pitch - 4, Style: style})
			end = left + to*room
		})
		middle := y + pitch/2 - 2
		d.Add(label(drawing.Shorten(category, longestName), left-5, middle, drawing.End),
			label(notes[i], end+5, middle, drawing.Start))
	}
	return d
}
