package dot

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crab/crab/internal/input/scan"
)

// WideBlanks holds the first of each use of a blank outside ASCII, such as the no-break space.
type WideBlanks struct {
	// InName is an unquoted name that holds one, as Graphviz allows.
	InName scan.Token
	// Indent is a line that begins with one, which nobody means as part of a name.
	Indent scan.Token
}

// lexer splits DOT into tokens.
type lexer struct {
	scan.Scanner
	// skipsWideBlanks is unlike Graphviz, which takes a wide blank for a letter.
	skipsWideBlanks bool
	wide            WideBlanks
}

func (s *lexer) isBlank(r rune) bool {
	return unicode.IsSpace(r) && (r < utf8.RuneSelf || s.skipsWideBlanks)
}

func (s *lexer) next() scan.Token {
	switch rest := s.skipBlanks(); {
	case rest == "":
		return s.Here()
	case strings.HasPrefix(rest, "->"), strings.HasPrefix(rest, "--"):
		return s.Take(scan.Symbol, 2)
	case strings.IndexByte("{}[]=;,:", rest[0]) >= 0:
		return s.Take(scan.Symbol, 1)
	case beginsString(rest):
		return s.concatenation()
	case strings.HasPrefix(rest, "“"), strings.HasPrefix(rest, "”"), strings.HasPrefix(rest, "„"):
		return s.Fail(s.Here(), `a curly quote does not begin a string; type a straight one, "`)
	}
	return s.word()
}

// skipBlanks passes over comments too, and returns the rest.
func (s *lexer) skipBlanks() string {
	for {
		switch rest := s.SkipWhile(s.isBlank); {
		case s.atWideIndent(rest):
			if !s.wide.Indent.IsID() {
				s.wide.Indent = s.Take(scan.Word, 0)
			}
			s.SkipWhile(unicode.IsSpace)
		case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "#"):
			line, _, _ := strings.Cut(rest, "\n")
			s.At += len(line)
		case strings.HasPrefix(rest, "/*"):
			body, _, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				s.Fail(s.Here(), "the file ends inside the comment that begins here")
				return ""
			}
			s.At += len(body) + len("/**/")
		default:
			return rest
		}
	}
}

// atWideIndent reports a line that begins with a blank which isBlank did not skip.
func (s *lexer) atWideIndent(rest string) bool {
	first, _ := utf8.DecodeRuneInString(rest)
	return unicode.IsSpace(first) && strings.HasSuffix(strings.TrimRight(s.Text[:s.At], " \t"), "\n")
}

// word reads a name or a number. Graphviz would split 1W in two; whoever types
// that means one island.
func (s *lexer) word() scan.Token {
	rest := s.Rest()
	length, hasWideBlank := 0, false
	if len(rest) > 1 && rest[0] == '-' && strings.IndexByte(".0123456789", rest[1]) >= 0 {
		length++
	}
	for length < len(rest) {
		r, size := utf8.DecodeRuneInString(rest[length:])
		if s.isBlank(r) || r < utf8.RuneSelf && r != '_' && r != '.' && !isAlphanumeric(byte(r)) {
			break
		}
		hasWideBlank = hasWideBlank || unicode.IsSpace(r)
		length += size
	}
	isHyphen := rest[0] == '-' && s.At > 0 && isAlphanumeric(s.Text[s.At-1])
	if length == 0 || isHyphen {
		return s.Fail(s.Here(), "unexpected %q; put a name that holds it in double quotes", rest[:1])
	}
	t := s.Take(scan.Word, length)
	if hasWideBlank && !s.wide.InName.IsID() {
		s.wide.InName = t
	}
	return t
}

func isAlphanumeric(b byte) bool { return unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b)) }

func beginsString(text string) bool { return text != "" && (text[0] == '"' || text[0] == '<') }

// concatenation reads a string of either kind, and any that are joined to it by +. Joined, they are plain text.
func (s *lexer) concatenation() scan.Token {
	joined := s.oneString()
	for len(joined.Text) <= scan.MaxNameBytes && strings.HasPrefix(s.skipBlanks(), "+") {
		s.At++
		if !beginsString(s.skipBlanks()) {
			return s.Fail(s.Here(), "a quoted string must follow +")
		}
		joined.Kind = scan.Quoted
		joined.Text += s.oneString().Text
	}
	return joined
}

// escapes leaves a double backslash for [Label] to read.
var escapes = strings.NewReplacer(`\"`, `"`, `\\`, `\\`, "\\\n", "")

func (s *lexer) oneString() scan.Token {
	rest, depth := s.Rest(), 0
	if rest[0] == '"' {
		return s.TakeQuoted(escapes)
	}
	for i := range len(rest) {
		switch rest[i] {
		case '<':
			depth++
		case '>':
			depth--
		}
		if depth == 0 {
			t := s.Take(scan.Markup, i+1)
			t.Text = rest[1:i]
			return t
		}
	}
	return s.Fail(s.Here(), "the file ends inside the HTML string that begins here")
}
