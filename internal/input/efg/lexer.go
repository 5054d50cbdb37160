package efg

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/crab/crab/internal/input/scan"
)

// lexer splits Gambit's format into quoted strings, braces and words.
// Commas count as spaces.
type lexer struct{ scan.Scanner }

func isBlank(r rune) bool { return r == ',' || unicode.IsSpace(r) }

func endsWord(r rune) bool { return isBlank(r) || r == '{' || r == '}' || r == '"' }

var escapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`)

func (s *lexer) next() scan.Token {
	rest := s.SkipWhile(isBlank)
	switch {
	case rest == "":
		return s.Here()
	case rest[0] == '{' || rest[0] == '}':
		return s.Take(scan.Symbol, 1)
	case rest[0] == '"':
		return s.TakeQuoted(escapes)
	}
	if end := strings.IndexFunc(rest, endsWord); end >= 0 {
		rest = rest[:end]
	}
	return s.Take(scan.Word, len(rest))
}

// label reads a string, and puts it on one line.
func (s *lexer) label(want string) string {
	if s.Token.Kind != scan.Quoted {
		s.Unexpected(want + " in double quotes")
	}
	return strings.Join(strings.Fields(s.Advance().Text), " ")
}

func (s *lexer) skipLabel() {
	if s.Token.Kind == scan.Quoted {
		s.Advance()
	}
}

func (s *lexer) labels(want string) (list []string) {
	s.Expect("{")
	for s.Err == nil && !s.Token.Is("}") {
		list = append(list, s.label(want))
	}
	s.Expect("}")
	return list
}

func (s *lexer) wholeNumber(want string) int {
	n, err := strconv.Atoi(s.Token.Text)
	if err != nil || n < 0 || s.Token.Kind != scan.Word {
		s.Unexpected(want)
	}
	s.Advance()
	return n
}

// The bounds on digits keep exact arithmetic quick.
var numberPattern = regexp.MustCompile(
	`^([+-]?(?:\d{1,400}\.?\d{0,400}|\.\d{1,400})(?:[eE][+-]?\d{1,3})?)(?:/0*([1-9]\d{0,400}))?$`)

// number reads an integer, a decimal or a fraction, exactly.
func (s *lexer) number() *big.Rat {
	value := new(big.Rat)
	// Given a whole fraction, SetString would read 010/3 as octal.
	parts := numberPattern.FindStringSubmatch(s.Token.Text)
	if parts == nil || s.Token.Kind != scan.Word {
		s.Unexpected("a payoff such as 1, -0.5 or 2/3")
		return value
	}
	value.SetString(parts[1])
	if divisor, isFraction := new(big.Rat).SetString(parts[2]); isFraction {
		value.Quo(value, divisor)
	}
	s.Advance()
	return value
}
