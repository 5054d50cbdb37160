package drawing

import (
	"fmt"

	"github.com/crab/crab/games"
)

// Color is 0xRRGGBB. The zero Color paints nothing.
type Color uint32

// A style sheet may turn these round for a dark page.
const (
	Ink       Color = 0x1c2128
	Muted     Color = 0x59636e
	Rule      Color = 0xb4bcc6
	Shade     Color = 0xeceff3
	Paper     Color = 0xffffff
	Highlight Color = 0xffe9a8
	// stone looks like Dark. A dark page makes it grey, or a black disc would be a ring, which is White's sign.
	stone = Dark + 1
)

// These stay as they are on any page. The three outcomes differ in lightness as
// well as in hue, so they survive colour blindness and grey print.
const (
	WhiteWins Color = 0xf0a73a
	BlackWins Color = 0x14508c
	Drawn     Color = 0xdfe3e8
	Dark      Color = 0x14181d
	Light     Color = 0xfefefe
	// The squares of a chessboard, on which both colours of piece must show.
	LightSquare Color = 0xf3ead7
	DarkSquare  Color = 0xcdb892
	// markedSquare looks like Highlight, but no style sheet darkens it.
	markedSquare = Highlight + 1
)

// RGB splits the colour.
func (c Color) RGB() (r, g, b int) { return int(c >> 16 & 0xff), int(c >> 8 & 0xff), int(c & 0xff) }

// String is the colour as SVG, CSS and DOT write it.
func (c Color) String() string {
	if c == 0 {
		return "none"
	}
	return fmt.Sprintf("#%06x", uint32(c))
}

// Outcome gives the fill that stands for a result, and the colour of text on it.
func Outcome(result games.Result) (fill, text Color) {
	switch result {
	case games.WhiteWins:
		return WhiteWins, Dark
	case games.BlackWins:
		return BlackWins, Light
	case games.Draw:
		return Drawn, Dark
	}
	return Light, Dark
}
