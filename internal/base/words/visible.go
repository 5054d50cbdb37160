package words

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Visible spells out whatever in a user's text would command a terminal,
// break XML or reorder the text around it.
func Visible(s string) string {
	s = strings.ToValidUTF8(s, "\uFFFD")
	if !strings.ContainsFunc(s, hidden) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if hidden(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Originals lists the other texts that [Visible] shows as this one. A backslash
// may begin an escape or stand for itself, so there can be several.
func Originals(shown string) []string {
	const maxOriginals = 256
	texts := []string{""}
	for shown != "" {
		size := len(shown)
		if next := strings.IndexByte(shown[1:], '\\'); next >= 0 {
			size = 1 + next
		}
		r, _, tail, err := strconv.UnquoteChar(shown, 0)
		isEscape := shown[0] == '\\' && err == nil && hidden(r) && strings.HasPrefix(shown, Visible(string(r)))
		if isEscape {
			size = len(shown) - len(tail)
		}
		var longer []string
		for _, text := range texts {
			if isEscape {
				longer = append(longer, text+string(r))
			}
			longer = append(longer, text+shown[:size])
		}
		texts = longer[:min(len(longer), maxOriginals)]
		shown = shown[size:]
	}
	return slices.DeleteFunc(texts, func(text string) bool { return !strings.ContainsFunc(text, hidden) })
}

// hidden holds for control characters, line and paragraph separators, the marks
// that change the direction of text, and the two characters that XML forbids.
func hidden(r rune) bool {
	return unicode.IsControl(r) ||
		'\u2028' <= r && r <= '\u202E' || '\u2066' <= r && r <= '\u2069' ||
		r == '\uFFFE' || r == '\uFFFF'
}
