package raster_test

import (
	"bytes"
	"image/png"
	"testing"

	"github.com/crab/crab/internal/drawing"
	"github.com/crab/crab/internal/drawing/raster"
	"github.com/crab/crab/internal/fonts"
)

func TestFillsEdgesAndTextAreDrawn(t *testing.T) {
	d := &drawing.Drawing{Width: 90, Height: 30}
	d.Add(drawing.Circle{Center: drawing.Point{X: 15, Y: 15}, Radius: 12, Style: drawing.Style{Fill: drawing.WhiteWins}},
		drawing.Group{Offset: drawing.Point{X: 30}, Shapes: []drawing.Shape{drawing.Line(0, 15, 30, 15, drawing.Style{Stroke: drawing.BlackWins, Width: 2})}},
		drawing.Text{At: drawing.Point{X: 75, Y: 15}, Text: "■", Size: 20, Color: drawing.Ink})
	set, _ := fonts.NewSet()
	var file bytes.Buffer
	if warnings, err := raster.PNG(&file, d, set); err != nil || warnings != nil {
		t.Fatal(warnings, err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[[2]int]drawing.Color{{15, 15}: drawing.WhiteWins, {4, 4}: drawing.Paper, {45, 15}: drawing.BlackWins, {75, 15}: drawing.Ink} {
		r, g, b, _ := picture.At(at[0]*8/3, at[1]*8/3).RGBA()
		if got := drawing.Color(r>>8<<16 | g>>8<<8 | b>>8); got != want {
			t.Errorf("the colour at %v is %v, want %v", at, got, want)
		}
	}
}
