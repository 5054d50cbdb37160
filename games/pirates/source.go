package pirates

import (
	"strconv"
	"strings"

	"github.com/crab/crab/internal/textfile"
)

type tokenKind uint8

const (
	endOfFile tokenKind = iota
	word                // unquoted, and so perhaps a keyword
	quoted
	markup // an HTML string
	symbol
)

type token struct {
	kind   tokenKind
	text   string
	offset int
}

func (t token) isID() bool { return t.kind == word || t.kind == quoted || t.kind == markup }

func (t token) is(text string) bool {
	return t.kind == symbol && t.text == text || t.kind == word && strings.EqualFold(t.text, text)
}

// source is a text being scanned. It keeps the first error, and after that it is at its end.
type source struct {
	text string
	at   int
	err  error
}

func (s *source) fail(offset int, format string, args ...any) token {
	if s.err == nil {
		s.err = textfile.ErrorAt(s.text, offset, format, args...)
	}
	s.at = len(s.text)
	return token{offset: s.at}
}

func (s *source) failToFind(want string, found token) token {
	shown := strconv.Quote(found.text)
	if found.kind == endOfFile {
		shown = "the end of the file"
	}
	return s.fail(found.offset, "expected %s, but found %s", want, shown)
}
