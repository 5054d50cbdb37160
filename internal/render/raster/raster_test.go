package raster_test

import (
	"bytes"
	"image/png"
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/fonts"
	"github.com/crab/crab/internal/render/raster"
)

// rasterise gives the colour of the PNG at each point of the drawing.
func rasterise(t *testing.T, d *drawing.Drawing) func(x, y int) drawing.Color {
	set, _ := fonts.NewSet()
	var file bytes.Buffer
	if warnings, err := raster.PNG(t.Context(), &file, d, set); err != nil || warnings != nil {
		t.Fatal(warnings, err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	return func(x, y int) drawing.Color {
		r, g, b, _ := picture.At(x*8/3, y*8/3).RGBA()
		return drawing.Color(r>>8<<16 | g>>8<<8 | b>>8)
	}
}

func TestFillsEdgesAndTextAreDrawn(t *testing.T) {
	d := &drawing.Drawing{Width: 90, Height: 30}
	disc := drawing.Circle{Center: drawing.Point{X: 15, Y: 15}, Radius: 12}
	disc.Style.Fill = drawing.WhiteWins
	line := drawing.Line(0, 15, 30, 15, drawing.Style{Stroke: drawing.BlackWins, Width: 2})
	d.Add(disc, drawing.Group{Offset: drawing.Point{X: 30}, Shapes: []drawing.Shape{line}},
		drawing.Text{At: drawing.Point{X: 75, Y: 15}, Text: "■", Size: 20, Color: drawing.Ink})
	colorAt := rasterise(t, d)
	for at, want := range map[[2]int]drawing.Color{
		{15, 15}: drawing.WhiteWins, {4, 4}: drawing.Paper, {45, 15}: drawing.BlackWins, {75, 15}: drawing.Ink,
	} {
		if got := colorAt(at[0], at[1]); got != want {
			t.Errorf("the colour at %v is %v, want %v", at, got, want)
		}
	}
}

func TestAKingIsAsLargeAsAManAndWearsACrown(t *testing.T) {
	picture := games.Picture{Cells: [][]string{{"●", "⛃", "○", "⛁"}}, Checkered: true}
	colorAt := rasterise(t, drawing.Board(picture, drawing.BoardStyle{Cell: 30}))
	const dark, light = drawing.Dark, drawing.Light
	for column, want := range [][2]drawing.Color{{dark, dark}, {light, dark}, {light, light}, {dark, light}} {
		x := 16 + 30*column
		if got := [2]drawing.Color{colorAt(x, 17), colorAt(x, 25)}; got != want {
			t.Errorf("piece %d has the middle and the rim %v, want %v", column, got, want)
		}
	}
}
