package dot

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crab/crab/internal/input/scan"
)

var htmlTag = regexp.MustCompile(`<[^>]*>`)

// Label is a label as Graphviz would show it, on one line. The pairs give
// the text of escapes such as \N.
func Label(label scan.Token, pairs ...string) string {
	if label.Kind == scan.Markup {
		return strings.Join(strings.Fields(html.UnescapeString(htmlTag.ReplaceAllString(label.Text, " "))), " ")
	}
	if !strings.Contains(label.Text, `\`) {
		return withoutEntities(strings.TrimSpace(label.Text))
	}
	meaning := map[string]string{"n": " ", "l": " ", "r": " "}
	for pair := range slices.Chunk(pairs, 2) {
		meaning[pair[0]] = pair[1]
	}
	var text strings.Builder
	for rest := label.Text; rest != "" && text.Len() <= scan.MaxNameBytes; {
		plain, escaped, _ := strings.Cut(rest, `\`)
		letter := escaped[:min(1, len(escaped))]
		text.WriteString(plain + cmp.Or(meaning[letter], letter))
		rest = escaped[len(letter):]
	}
	return withoutEntities(strings.TrimSpace(text.String()))
}

var entity = regexp.MustCompile(`&#?\w+;`)

// withoutEntities needs the semicolon that HTML can do without, as Graphviz does.
func withoutEntities(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return entity.ReplaceAllStringFunc(text, func(name string) string {
		if sign := html.UnescapeString(name); utf8.RuneCountInString(sign) == 1 {
			return sign
		}
		return name
	})
}
