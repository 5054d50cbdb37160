package fonts

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/image/font/sfnt"

	"github.com/crab/crab/internal/gamekit/textgrid"
)

// Set finds a shape for every character of one document: in the embedded faces,
// then in the fonts that the user names, then in the system's.
type Set struct {
	named   []*sfnt.Font
	glyphs  map[faceRune]glyph
	missing map[rune]bool
}

type faceRune struct {
	face *Face
	r    rune
}

// NewSet falls back on these font files before the system's.
func NewSet(paths ...string) (*Set, error) {
	s := &Set{glyphs: map[faceRune]glyph{}, missing: map[rune]bool{}}
	for _, path := range paths {
		named, err := open(path)
		if err != nil {
			return nil, err
		}
		s.named = append(s.named, named)
	}
	return s, nil
}

// isBlank holds for spaces, and for the joiners and selectors that have no shape.
func isBlank(r rune) bool { return unicode.In(r, unicode.Zs, unicode.Cf, unicode.Variation_Selector) }

func (s *Set) glyph(face *Face, r rune) glyph {
	key := faceRune{face, r}
	g, known := s.glyphs[key]
	if !known {
		g = s.find(face, r)
		if face == Mono { // so that columns line up
			cell, _ := Mono.Advance(' ')
			g = g.fitted(cell * float64(textgrid.Width(string(r))))
		}
		s.glyphs[key] = g
	}
	return g
}

func (s *Set) find(face *Face, r rune) glyph {
	for _, f := range append([]*sfnt.Font{face.parsed(), Regular.parsed()}, s.named...) {
		if g, ok := glyphOf(f, r); ok {
			return g
		}
	}
	if isBlank(r) {
		return glyph{advance: 0.5 * float64(textgrid.Width(string(r)))}
	}
	for _, f := range installed() {
		if f() == nil {
			continue
		}
		if g, ok := glyphOf(f(), r); ok {
			return g
		}
	}
	s.missing[r] = true
	return standIn(r)
}

// Width measures text as [Set.Trace] draws it.
func (s *Set) Width(face *Face, text string, size float64) (width float64) {
	for _, r := range text {
		width += s.glyph(face, r).advance * size
	}
	return width
}

// Trace follows the outlines of a line of text, for the caller to fill.
func (s *Set) Trace(pen Pen, face *Face, text string, left, baseline, size float64) {
	for _, r := range text {
		g := s.glyph(face, r)
		g.trace(pen, left, baseline, size)
		left += g.advance * size
	}
}

// Warnings tells of the characters so far that no font had.
func (s *Set) Warnings() []string {
	const maxNamed = 12
	var names []string
	for _, r := range slices.Sorted(maps.Keys(s.missing)) {
		names = append(names, fmt.Sprintf("%c (%U)", r, r))
	}
	if len(names) == 0 {
		return nil
	}
	if len(names) > maxNamed {
		names = append(names[:maxNamed], fmt.Sprintf("and %d more", len(names)-maxNamed))
	}
	return []string{"no font here has an outline for " + strings.Join(names, ", ") +
		", so each is drawn as its Unicode number; install a font that has them, " +
		"or name one with --font FILE (colour emoji fonts will not do)"}
}
