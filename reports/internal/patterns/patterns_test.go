package patterns

import (
	"strings"
	"testing"

	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/testutil/oracle"
)

// Two of yours in a line of three, and the third to play.
var win = rules.Rule{
	Name: "win", Actions: 0b100,
	Input: rules.Graph{Cells: 0b111, Lines: []uint64{0b111}, Signs: [2]uint64{0b011}},
}

func count[S drawing.Shape](d *drawing.Drawing) (n int) {
	for _, shape := range d.Shapes {
		if _, ok := shape.(S); ok {
			n++
		}
	}
	return n
}

func TestTheOutputHasOneMoreEdgeThanTheInput(t *testing.T) {
	p := oracle.Must(place(t.Context(), win.Output(), win.Role))
	input := p.draw(marks{ringed: win.Actions, unsigned: win.Actions})
	output := p.draw(marks{})
	// Three edges join the line to its cells, and one joins each sign to "you".
	if in, out := count[drawing.Path](input), count[drawing.Path](output); in != 3+2 || out != 3+3 {
		t.Errorf("the input has %d edges and the output %d", in, out)
	}
	if in, out := count[drawing.Circle](input), count[drawing.Circle](output); in != 3+1 || out != 3 {
		t.Errorf("there are %d circles with a ring and %d without", in, out)
	}
}

func TestGuardsAndTheExampleHavePanels(t *testing.T) {
	guarded := win
	guarded.Unless = []rules.Graph{{Cells: 0b111, Lines: []uint64{0b111}, Signs: [2]uint64{0, 0b001}}}
	draw := func(rule rules.Rule, example *drawing.Drawing) *drawing.Drawing {
		d, _, err := Rule(t.Context(), rule, example)
		return oracle.Must(d, err)
	}
	plain := draw(win, nil)
	full := draw(guarded, &drawing.Drawing{Width: 10, Height: 10})
	for _, text := range []string{">Example<", ">Unless<", ">opponent<"} {
		if strings.Contains(plain.SVG(), text) || !strings.Contains(full.SVG(), text) {
			t.Errorf("%s must be in the full drawing alone", text)
		}
	}
	if full.Width <= plain.Width || full.Height <= plain.Height {
		t.Error("the panels have no room")
	}
}
