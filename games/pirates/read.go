package pirates

import (
	"io"
	"regexp"

	"github.com/crab/crab/internal/textfile"
)

// Read is [ReadDOT], [ReadEFG] or [ReadTable], whichever the text's beginning calls for.
func Read(r io.Reader) (Map, error) {
	return decodeAnd(r, func(text string) (Map, error) {
		switch {
		case gambitPrologue.MatchString(text):
			return parseEFG(text)
		case beginsGraph(text):
			return parseDOT(text)
		}
		return parseTable(text)
	})
}

func decodeAnd(r io.Reader, parse func(text string) (Map, error)) (Map, error) {
	text, err := textfile.Read(r)
	if err != nil {
		return Map{}, err
	}
	return parse(text)
}

var gambitPrologue = regexp.MustCompile(`^\s*[EN]FG\s+\d+\s+[RD]\s*"`)

// beginsGraph looks as far as the brace, since a table's first island may be named "graph".
func beginsGraph(text string) bool {
	p := dotParser{dotScanner: dotScanner{source{text: text}}}
	p.advance()
	p.prologue()
	return p.token.is("{")
}
