// Package fonts holds the typeface of diagrams and PDFs, and measures text in it.
package fonts

import (
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"codeberg.org/go-fonts/dejavu/dejavusansmono"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"

	"github.com/crab/crab/internal/gamekit/textgrid"
)

// em is the size at which glyphs are read.
const em = 2048

// Face is a TrueType font.
type Face struct {
	Name string
	TTF  []byte

	parsed   func() *sfnt.Font
	advances sync.Map // rune to its width in ems, or noGlyph
}

// The faces that are always there.
var (
	Regular = embedded("DejaVuSans", dejavusans.TTF)
	Bold    = embedded("DejaVuSans-Bold", dejavusansbold.TTF)
	Mono    = embedded("DejaVuSansMono", dejavusansmono.TTF)
)

func embedded(name string, ttf []byte) *Face {
	return &Face{Name: name, TTF: ttf, parsed: sync.OnceValue(func() *sfnt.Font {
		parsed, err := sfnt.Parse(ttf)
		if err != nil {
			panic("an embedded font is damaged: " + err.Error())
		}
		return parsed
	})}
}

// Sans is Bold or Regular.
func Sans(bold bool) *Face {
	if bold {
		return Bold
	}
	return Regular
}

// Advance is a character's width in ems, if the face can draw it.
func (f *Face) Advance(r rune) (ems float64, ok bool) {
	known, ok := f.advances.Load(r)
	if !ok {
		_, known = lookUp(f.parsed(), r)
		f.advances.Store(r, known)
	}
	ems = known.(float64)
	return ems, ems != noGlyph
}

// noGlyph stands for the width of a character that a font lacks.
const noGlyph = -1

// lookUp gives a character's glyph, and its width in ems.
func lookUp(f *sfnt.Font, r rune) (sfnt.GlyphIndex, float64) {
	if index, err := f.GlyphIndex(nil, r); err == nil && index != 0 {
		if advance, err := f.GlyphAdvance(nil, index, em, font.HintingNone); err == nil {
			return index, float64(advance) / em
		}
	}
	return 0, noGlyph
}

// Width measures text of the given size. It allows generously for characters
// that some other font will have to draw.
func (f *Face) Width(text string, size float64) float64 {
	var ems float64
	for _, r := range text {
		advance, ok := f.Advance(r)
		if !ok {
			advance = 0.62 * float64(textgrid.Width(string(r)))
		}
		ems += advance
	}
	return ems * size
}
