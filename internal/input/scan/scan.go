// Package scan is what the readers of DOT and of Gambit's trees share: tokens, one token
// of lookahead, messages with a line and a column, and the limits on the size of a map.
//
// A scanner keeps its first error and then stands at the end of the text. So a parser
// need not check each step: all its loops end, and it looks at Err once.
package scan

import (
	"context"
	"strconv"
	"strings"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/input/textfile"
)

// The limits on a map, in any format.
const (
	MaxBridges   = 20_000_000
	MaxNameBytes = 64 << 10
)

// The errors for passing them.
var (
	ErrTooManyBridges = limit.Errorf("the map has more than the limit of %d bridges", MaxBridges)
	ErrLongName       = limit.Errorf("this name is longer than the limit of %d bytes", MaxNameBytes)
)

// Kind says how a token is written.
type Kind uint8

// The kinds of token.
const (
	EndOfFile Kind = iota
	Symbol
	Word // unquoted, and so perhaps a keyword
	Quoted
	Markup // an HTML string
)

// Token is a piece of the text, without its quotes. The zero value stands for none.
type Token struct {
	Kind   Kind
	Text   string
	Offset int
}

// IsID reports a word or a string.
func (t Token) IsID() bool { return t.Kind >= Word }

// Is reports this symbol, or this keyword in any letter case.
func (t Token) Is(text string) bool {
	return t.Kind == Symbol && t.Text == text || t.Kind == Word && strings.EqualFold(t.Text, text)
}

// Source is a text, and how its reading has gone so far.
type Source struct {
	Text string
	// At is the first byte that is not yet in a token.
	At       int
	Err      error
	Warnings []string
	Meter    *progress.Meter

	steps  int
	warned map[string]bool
}

// Step counts a piece of work, now and then looks at the limits, and reports whether to go on.
func (s *Source) Step() bool {
	const stepsPerCheck = 256
	s.steps++
	if s.steps%stepsPerCheck == 0 {
		s.Stop(s.Meter.Update(int64(s.At)))
	}
	return s.Err == nil
}

// Stop ends the reading, unless err is nil.
func (s *Source) Stop(err error) {
	if err != nil && s.Err == nil {
		s.Err, s.At = err, len(s.Text)
	}
}

// ErrorAt makes an error that begins with the token's line and column.
func (s *Source) ErrorAt(t Token, format string, args ...any) error {
	return textfile.ErrorAt(s.Text, t.Offset, format, args...)
}

// Warn adds a warning, unless there is one of this format.
func (s *Source) Warn(t Token, format string, args ...any) {
	if !s.warned[format] {
		s.warned[format] = true
		s.Warnings = append(s.Warnings, s.ErrorAt(t, format, args...).Error())
	}
}

// Scanner gives the tokens of a source.
type Scanner struct {
	*Source
	// Token is the next to be parsed.
	Token Token
	next  func() Token
}

// New makes a scanner that stands before the first token. The format's lexer, next, reads one from At on.
func New(ctx context.Context, text string, next func() Token) Scanner {
	meter := progress.Start(ctx, "reading the map", int64(len(text)))
	return Scanner{Source: &Source{Text: text, Meter: meter, warned: map[string]bool{}}, next: next}
}

// Rest is the text from At on.
func (s *Scanner) Rest() string { return s.Text[s.At:] }

// Here is an empty token at At.
func (s *Scanner) Here() Token { return Token{Offset: s.At} }

// SkipWhile passes over blanks, and returns the rest.
func (s *Scanner) SkipWhile(isBlank func(rune) bool) string {
	rest := strings.TrimLeftFunc(s.Rest(), isBlank)
	s.At = len(s.Text) - len(rest)
	return rest
}

// Take makes a token of the next bytes.
func (s *Scanner) Take(kind Kind, length int) Token {
	t := Token{kind, s.Rest()[:length], s.At}
	s.At += length
	return t
}

// TakeQuoted reads the string whose double quote is at At. A quote after a backslash does not end it.
func (s *Scanner) TakeQuoted(escapes *strings.Replacer) Token {
	rest := s.Rest()
	for i := 1; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case '"':
			t := s.Take(Quoted, i+1)
			t.Text = escapes.Replace(rest[1:i])
			return t
		}
	}
	return s.Fail(s.Here(), "the file ends inside the string that begins here")
}

// Advance reads the next token, and returns the one before it.
func (s *Scanner) Advance() Token {
	previous := s.Token
	s.Step()
	s.Token = s.next()
	if len(s.Token.Text) > MaxNameBytes {
		s.Fail(s.Token, "%w", ErrLongName)
	}
	return previous
}

// Accept passes over this symbol or keyword, if it is next.
func (s *Scanner) Accept(text string) bool {
	found := s.Token.Is(text)
	if found {
		s.Advance()
	}
	return found
}

// Expect is Accept for what must be next.
func (s *Scanner) Expect(text string) {
	if !s.Accept(text) {
		s.Unexpected(strconv.Quote(text))
	}
}

// Unexpected fails because the next token is not what is wanted.
func (s *Scanner) Unexpected(want string) {
	found := strconv.Quote(s.Token.Text)
	if s.Token.Kind == EndOfFile {
		found = "the end of the file"
	}
	s.Fail(s.Token, "expected %s, but found %s", want, found)
}

// Fail ends the reading with an error at a token, and returns the end of the file.
func (s *Scanner) Fail(t Token, format string, args ...any) Token {
	if s.Err == nil { // finding the line takes a pass over the text
		s.Stop(s.ErrorAt(t, format, args...))
	}
	s.Token = s.Here()
	return s.Token
}
