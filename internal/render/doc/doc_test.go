package doc_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/render/doc"
)

func TestStaticDropsExplorersFromACopy(t *testing.T) {
	text := doc.Paragraph{Text: "text"}
	build := func() *doc.Document {
		return &doc.Document{Title: "Title", Sections: []doc.Section{
			{ID: "play", Blocks: []doc.Block{doc.Explorer{}}},
			{ID: "both", Blocks: []doc.Block{doc.Explorer{}, text}},
		}}
	}
	d := build()
	want := &doc.Document{Title: "Title", Sections: []doc.Section{{ID: "both", Blocks: []doc.Block{text}}}}
	if diff := cmp.Diff(want, d.Static()) + cmp.Diff(build(), d); diff != "" {
		t.Error(diff)
	}
}

// A drawing has a margin of 1 on each side.
func TestABoardIsDrawnToItsSideWithinLimits(t *testing.T) {
	for columns, want := range map[int]float64{2: 2*20 + 2, 4: 64 + 2, 10: 10*12 + 2} {
		picture := &games.Picture{Cells: [][]string{slices.Repeat([]string{"x"}, columns)}}
		if got := (doc.Board{Picture: picture}).Drawing(64).Width; got != want {
			t.Errorf("%d columns are %v wide, want %v", columns, got, want)
		}
	}
	if (doc.Board{}).Drawing(64) != nil || (doc.Cell{}).Drawing() != nil {
		t.Error("no picture gave a drawing")
	}
}
