package pirates

import (
	"context"
	"strconv"
	"strings"

	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/input/textfile"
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

	meter *progress.Meter
	steps int
}

func newSource(ctx context.Context, text string) source {
	return source{text: text, meter: progress.Start(ctx, "reading the map", int64(len(text)))}
}

// step counts a piece of work, and now and then looks at the limits.
func (s *source) step() {
	if s.steps++; s.steps%256 == 0 {
		s.stopFor(s.meter.Update(int64(s.at)))
	}
}

// stopFor ends the scan, unless err is nil. Such an error has no place in the text.
func (s *source) stopFor(err error) {
	if err != nil && s.err == nil {
		s.err, s.at = err, len(s.text)
	}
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
