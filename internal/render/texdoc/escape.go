package texdoc

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/crab/crab/internal/base/words"
)

// face is the kind of type that text is set in.
type face uint8

const (
	plain face = iota
	bold
	code
)

// commands stand for the characters that TeX would read as something else, and for a few signs of mathematics.
var commands = map[rune]string{
	'{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '_': `\_`, '%': `\%`,
	'\\': `\textbackslash{}`, '^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '|': `\textbar{}`,
	'<': `\textless{}`, '>': `\textgreater{}`, '"': `\textquotedbl{}`, '`': `\textasciigrave{}`,
	'×': `$\times$`, '±': `$\pm$`, '−': `$-$`, '·': `$\cdot$`, '≤': `$\leq$`, '≥': `$\geq$`, '≈': `$\approx$`,
	'→': `$\rightarrow$`, '←': `$\leftarrow$`, '∞': `$\infty$`, '\u00a0': "~",
}

const (
	// letters are those beyond ASCII that every font of OT1 and T1 can set.
	letters = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ" +
		"ĀāĂăĆćČčĎĒēĚěĞğĪīıŃńŇňŌōŒœŘřŚśŞşŠšŢţŤŪūŮůŸŹźŽž"
	// punctuation is in all of those fonts but the typewriter's.
	punctuation = "–—‘’“”¡¿…"
	// ligating are the characters of which two in a row can become another.
	ligating = "-–—'‘’,!?"
)

// isNative reports whether TeX's fonts have the character.
func isNative(r rune, f face) bool {
	if r < utf8.RuneSelf || commands[r] != "" || strings.ContainsRune(letters, r) {
		return true
	}
	return f != code && strings.ContainsRune(punctuation, r)
}

// shown is text as it is set. Letters are joined to their accents, which TeX cannot set apart.
func shown(text string) string { return norm.NFC.String(words.Visible(text)) }

// text is the source that sets text in a face, with chances to break its long words.
func (w *writer) text(text string, f face) string { return inFace(w.escape(text, f, true), f) }

// line is the source that sets text which is never broken.
func (w *writer) line(text string, f face) string { return inFace(w.escape(text, f, false), f) }

func inFace(source string, f face) string {
	switch {
	case source == "" || f == plain:
		return source
	case f == bold:
		return `\textbf{` + source + "}"
	}
	return `\texttt{` + source + "}"
}

func (w *writer) escape(text string, f face, breaks bool) string {
	var out strings.Builder
	previous := ""
	for i, word := range strings.Split(shown(text), " ") {
		switch {
		case i == 0:
		case previous == "": // TeX drops a space at the start, or after another
			out.WriteString(`\ `)
		default:
			out.WriteByte(' ')
		}
		w.escapeWord(&out, word, f, breaks && w.ems(word, f) > longWord)
		previous = word
	}
	return out.String()
}

func (w *writer) escapeWord(out *strings.Builder, word string, f face, breaks bool) {
	const piece = 3 // ems between chances to break
	var previous rune
	unbroken := 0.0
	for _, r := range word {
		if breaks {
			width := w.runeEms(r, f)
			if width > 0 && (unbroken >= piece || previous == '/') {
				out.WriteString(`\allowbreak `)
				unbroken = 0
			}
			unbroken += width
		}
		if strings.ContainsRune(ligating, previous) && strings.ContainsRune(ligating, r) {
			out.WriteString("{}")
		}
		switch {
		case out.Len() == 0 && (r == '[' || r == '*'): // the \\ of the row before would take it
			out.WriteString("{" + string(r) + "}")
		case commands[r] != "":
			out.WriteString(commands[r])
		case isNative(r, f):
			out.WriteRune(r)
		default:
			out.WriteString(w.glyph(r))
		}
		previous = r
	}
}

// fold breaks one line of source at its spaces, for the author's sake and because TeX reads no very long line.
func fold(source string) string {
	const columns = 100
	folded := []byte(source)
	start, space := 0, 0
	for i, b := range folded {
		if i-start > columns && space > start {
			folded[space] = '\n'
			start = space
		}
		if b == ' ' {
			space = i
		}
	}
	return string(folded)
}
