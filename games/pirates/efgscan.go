package pirates

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// efgScanner splits Gambit's format into quoted strings, braces and words.
// Commas count as spaces.
type efgScanner struct {
	source
	token token
}

func isEFGBlank(r rune) bool { return r == ',' || unicode.IsSpace(r) }

func (s *efgScanner) advance() (previous token) {
	previous = s.token
	s.step()
	if s.token = s.next(); len(s.token.text) > maxNameBytes {
		s.token = s.fail(s.token.offset, "%w", errLongName)
	}
	return previous
}

var efgEscapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`)

func (s *efgScanner) next() token {
	rest := strings.TrimLeftFunc(s.text[s.at:], isEFGBlank)
	start := len(s.text) - len(rest)
	switch s.at = start; {
	case rest == "":
		return token{offset: start}
	case rest[0] == '{' || rest[0] == '}':
		s.at++
		return token{symbol, rest[:1], start}
	case rest[0] == '"':
		for i := 1; i < len(rest); i++ {
			switch rest[i] {
			case '\\':
				i++
			case '"':
				s.at += i + 1
				return token{quoted, efgEscapes.Replace(rest[1:i]), start}
			}
		}
		return s.fail(start, "the file ends inside the string that begins here")
	}
	if end := strings.IndexFunc(rest, func(r rune) bool { return isEFGBlank(r) || r == '{' || r == '}' || r == '"' }); end >= 0 {
		rest = rest[:end]
	}
	s.at += len(rest)
	return token{word, rest, start}
}

func (s *efgScanner) refuse(offset int, format string, args ...any) {
	s.token = s.fail(offset, format, args...)
}

func (s *efgScanner) unexpected(want string) { s.token = s.failToFind(want, s.token) }

func (s *efgScanner) expect(text string) {
	if !s.token.is(text) {
		s.unexpected(strconv.Quote(text))
	}
	s.advance()
}

// label reads a string, and puts it on one line.
func (s *efgScanner) label(want string) string {
	if s.token.kind != quoted {
		s.unexpected(want + " in double quotes")
	}
	return strings.Join(strings.Fields(s.advance().text), " ")
}

func (s *efgScanner) skipLabel() {
	if s.token.kind == quoted {
		s.advance()
	}
}

func (s *efgScanner) labels(want string) (list []string) {
	for s.expect("{"); s.err == nil && !s.token.is("}"); {
		list = append(list, s.label(want))
	}
	s.expect("}")
	return list
}

func (s *efgScanner) whole(want string) int {
	n, err := strconv.Atoi(s.token.text)
	if err != nil || n < 0 || s.token.kind != word {
		s.unexpected(want)
	}
	s.advance()
	return n
}

// The bounds on digits keep exact arithmetic quick.
var efgNumber = regexp.MustCompile(`^([+-]?(?:\d{1,400}\.?\d{0,400}|\.\d{1,400})(?:[eE][+-]?\d{1,3})?)(?:/0*([1-9]\d{0,400}))?$`)

// number reads an integer, a decimal or a fraction, exactly.
func (s *efgScanner) number() *big.Rat {
	value := new(big.Rat)
	// Given a whole fraction, SetString would read 010/3 as octal.
	parts := efgNumber.FindStringSubmatch(s.token.text)
	if parts == nil || s.token.kind != word {
		s.unexpected("a payoff such as 1, -0.5 or 2/3")
		return value
	}
	value.SetString(parts[1])
	if divisor, isFraction := new(big.Rat).SetString(parts[2]); isFraction {
		value.Quo(value, divisor)
	}
	s.advance()
	return value
}
