package texdoc

import (
	"strings"

	"github.com/crab/crab/internal/render/fonts"
)

// longWord is the width in ems above which a word may be broken.
const longWord = 12.0

// ems estimates the width of text, a little generously. The paper chooses the font, so it cannot be known.
func (w *writer) ems(text string, f face) (width float64) {
	for _, r := range text {
		width += w.runeEms(r, f)
	}
	return width
}

func (w *writer) runeEms(r rune, f face) float64 {
	const typewriter, boldStretch = 0.53, 1.15
	switch {
	case !isNative(r, f):
		return w.fonts.Width(fonts.Regular, string(r), 1)
	case f == code:
		return typewriter
	case f == bold:
		return boldStretch * romanEms(r)
	}
	return romanEms(r)
}

// romanEms is about the width of a character of Computer Modern.
func romanEms(r rune) float64 {
	switch {
	case strings.ContainsRune(" fijl.,:;'![]-", r):
		return 0.32
	case strings.ContainsRune("Irst()", r):
		return 0.4
	case strings.ContainsRune("MW—…→←∞", r):
		return 1.05
	case r >= 'A' && r <= 'Z' || strings.ContainsRune("mw%&#@+=×±−≤≥≈", r):
		return 0.8
	}
	return 0.53
}
