package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/crab/crab/internal/render/drawing"
)

// sample has no names for its series, so its only rectangles are bars.
var sample = Chart{
	Categories: []string{"a", "b"},
	Series: []Series{
		{Color: drawing.WhiteWins, Values: []float64{10, 0}},
		{Color: drawing.BlackWins, Values: []float64{30, 20}},
	},
}

func shapesOf[S drawing.Shape](d *drawing.Drawing) (found []S) {
	for _, shape := range d.Shapes {
		if s, ok := shape.(S); ok {
			found = append(found, s)
		}
	}
	return found
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestTicksAreRoundAndCoverTheHighestStack(t *testing.T) {
	for highest, want := range map[float64]string{
		0:    "0 1",
		5:    "0 1 2 3 4 5",
		7:    "0 2 4 6 8",
		24:   "0 5 10 15 20 25",
		26:   "0 10 20 30",
		5478: "0 2,000 4,000 6,000",
	} {
		_, ticks := Chart{Categories: []string{"a"}, Series: []Series{{Values: []float64{highest}}}}.scale()
		if got := strings.Join(ticks, " "); got != want {
			t.Errorf("up to %v: got %s, want %s", highest, got, want)
		}
	}
}

// The plot is 120 high. Its axis ends at 40, or else at each stack's total.
func TestColumnsAreStackedToScale(t *testing.T) {
	c := sample
	for shares, want := range map[bool][]float64{false: {30, 90, 60}, true: {30, 90, 120}} {
		c.Shares = shares
		bars := shapesOf[drawing.Rect](c.Columns("axis"))
		hasHeight := func(bar drawing.Rect, height float64) bool { return near(bar.Height, height) }
		if !slices.EqualFunc(bars, want, hasHeight) {
			t.Fatalf("got %+v, want the heights %v", bars, want)
		}
		if !near(bars[1].Y+bars[1].Height, bars[0].Y) || bars[1].Style.Fill != drawing.BlackWins {
			t.Errorf("%+v does not stand on %+v", bars[1], bars[0])
		}
	}
}

func TestCrowdedNamesAreThinnedOut(t *testing.T) {
	c := Chart{Series: []Series{{Values: make([]float64, 200)}}}
	for i := range 200 {
		c.Categories = append(c.Categories, "ply "+strconv.Itoa(i))
	}
	names := shapesOf[drawing.Text](c.Columns("axis"))
	names = slices.DeleteFunc(names, func(text drawing.Text) bool { return !strings.HasPrefix(text.Text, "ply") })
	end := 0.0
	for _, name := range names {
		if name.Left(name.Width()) < end {
			t.Errorf("%s runs into the name before it", name.Text)
		}
		end = name.At.X + name.Width()/2
	}
	if len(names) < 10 || end > usualWidth {
		t.Errorf("%d names end at %v", len(names), end)
	}
}

func TestBarsAreToScaleWithRoomForTheirNotes(t *testing.T) {
	d := sample.Bars([]string{strings.Repeat("a long note ", 20), "short"})
	bars := shapesOf[drawing.Rect](d)
	if len(bars) != 3 || !near(bars[1].Width, 3*bars[0].Width) || !near(bars[2].Width, 2*bars[0].Width) {
		t.Errorf("the bars are %+v", bars)
	}
	for _, text := range shapesOf[drawing.Text](d) {
		if left := text.Left(text.Width()); left < 0 || left+text.Width() > d.Width {
			t.Errorf("%q is outside the drawing", text.Text)
		}
	}
}
