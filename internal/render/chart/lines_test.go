package chart

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/internal/render/drawing"
)

func measured(values ...float64) (points []Point) {
	for _, value := range values {
		points = append(points, Point{Kind: Measured, Value: value})
	}
	return points
}

// oneLine has no name for its series, so its only circles are its points.
func oneLine(scale Scale, points ...Point) Lines {
	return Lines{Categories: make([]string, len(points)), Series: []Line{{Points: points}}, Scale: scale}
}

// strokesOf is the paths in the first series' colour.
func strokesOf(d *drawing.Drawing) []drawing.Path {
	isOther := func(p drawing.Path) bool { return p.Style.Stroke != looks[0].color }
	return slices.DeleteFunc(shapesOf[drawing.Path](d), isOther)
}

func TestScalesHaveRoundTicks(t *testing.T) {
	for _, test := range []struct {
		scale  Scale
		values []float64
		want   string
	}{
		{Scale{}, []float64{0.3}, "0 0.1 0.2 0.3"},
		{Scale{Top: 1}, []float64{0.3}, "0 0.2 0.4 0.6 0.8 1"},
		{Scale{}, []float64{5478}, "0 2,000 4,000 6,000"},
		{Scale{LogBase: 10}, []float64{0, 16, 1000}, "10 100 1,000"},
		{Scale{LogBase: 10}, []float64{0.002, 0.02}, "0.001 0.01 0.1"},
		{Scale{LogBase: 10}, []float64{1, 1e9}, "1 100 10,000 1,000,000 100,000,000 10,000,000,000"},
		{Scale{LogBase: 4}, []float64{1024}, "1,024 4,096"},
		{Scale{LogBase: 10}, nil, "1 10"},
	} {
		var names []string
		for _, tick := range test.scale.cover(test.values).ticks {
			names = append(names, test.scale.name(tick))
		}
		if got := strings.Join(names, " "); got != test.want {
			t.Errorf("%v: got %s, want %s", test.values, got, test.want)
		}
	}
}

func TestPointsAreToScale(t *testing.T) {
	// The third point is so many times as far above the first as the second is.
	for base, want := range map[float64]float64{0: 111, 10: 3} {
		at := shapesOf[drawing.Circle](oneLine(Scale{LogBase: base}, measured(1, 10, 1000)...).Draw())
		first, second, third := at[0].Center.Y, at[1].Center.Y, at[2].Center.Y
		if second >= first || !near((first-third)/(first-second), want) {
			t.Errorf("base %v: the heights are %v, %v and %v", base, first, second, third)
		}
	}
}

func TestLinesStopAtGapsAndBreaks(t *testing.T) {
	l := oneLine(Scale{}, measured(1, 2, 3, 4, 5, 6)...)
	l.Series[0].Points[2] = Point{}
	l.Breaks = []int{5}
	d := l.Draw()
	at, strokes := shapesOf[drawing.Circle](d), strokesOf(d)
	if len(at) != 5 || len(strokes) != 2 || strokes[0].Points[1] != at[1].Center ||
		strokes[1].Points[0] != at[2].Center {
		t.Errorf("the points are %v, and the lines %v", at, strokes)
	}
}

func TestAWhiskerSpansItsInterval(t *testing.T) {
	d := oneLine(Scale{}, Point{Kind: Measured, Value: 2, Low: 1, High: 5}).Draw()
	y, ends := shapesOf[drawing.Circle](d)[0].Center.Y, strokesOf(d)[0].Points
	if unit := linesHeight / 5; !near(ends[0].Y, y+unit) || !near(ends[1].Y, y-3*unit) {
		t.Errorf("the whisker about %v is %v", y, ends)
	}
}

func TestRunningOutIsMarkedAndExplained(t *testing.T) {
	for kind, want := range map[PointKind]bool{Measured: false, RanOut: true} {
		d := oneLine(Scale{}, Point{Kind: Measured, Value: 1}, Point{Kind: kind, Value: 2}).Draw()
		strokes := strokesOf(d)
		hasArrow := len(strokes) > 1
		if hasArrow != want || strokes[0].Style.Dashed != want || strings.Contains(d.SVG(), "ran out") != want {
			t.Errorf("kind %d: %s", kind, d.SVG())
		}
	}
}

func TestMarkersDifferWithoutColour(t *testing.T) {
	seen := map[string]int{}
	for series := range 16 {
		l := lookOf(series)
		l.color = drawing.Ink
		shape := drawing.SVGOf(l.marker(drawing.Point{}))
		if other, ok := seen[shape]; ok {
			t.Errorf("series %d looks like %d", series, other)
		}
		seen[shape] = series
	}
}

func TestNoTextOfALineChartCollidesOrSticksOut(t *testing.T) {
	l := Lines{Title: "Nodes", AxisTitle: "Game", Scale: Scale{LogBase: 10}}
	for i := range 7 {
		l.Categories = append(l.Categories, fmt.Sprint("mnk:rows=3,cols=", i))
		l.Series = append(l.Series, Line{fmt.Sprint("a solver called ", i), measured(1, 2, 3, 4, 5, 6, 1e7)})
	}
	for _, d := range []*drawing.Drawing{l.Draw(), l.DrawNarrow()} {
		texts := shapesOf[drawing.Text](d)
		for i, a := range texts {
			left := a.Left(a.Width())
			if left < 0 || left+a.Width() > d.Width+slack || a.At.Y > d.Height {
				t.Errorf("%q is outside a drawing %v wide", a.Text, d.Width)
			}
			for _, b := range texts[:i] {
				other := b.Left(b.Width())
				isLevel := max(a.At.Y-b.At.Y, b.At.Y-a.At.Y) < textSize
				if isLevel && left < other+b.Width() && other < left+a.Width() {
					t.Errorf("%q runs into %q", a.Text, b.Text)
				}
			}
		}
	}
}
