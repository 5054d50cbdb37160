package pirates

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// dotScanner splits DOT into tokens. After an error it gives only endOfFile.
type dotScanner struct{ source }

func (s *dotScanner) next() token {
	s.skipBlanks()
	start, rest := s.at, s.text[s.at:]
	var t token
	switch {
	case rest == "":
		return token{offset: start}
	case strings.HasPrefix(rest, "->"), strings.HasPrefix(rest, "--"):
		s.at += 2
		return token{symbol, rest[:2], start}
	case strings.IndexByte("{}[]=;,:", rest[0]) >= 0:
		s.at++
		return token{symbol, rest[:1], start}
	case rest[0] == '"':
		t = s.quoted()
	case strings.HasPrefix(rest, "“"), strings.HasPrefix(rest, "”"), strings.HasPrefix(rest, "„"):
		return s.fail(start, `a curly quote does not begin a string; type a straight one, "`)
	case rest[0] == '<':
		t = s.markup()
	default:
		t = s.word()
	}
	if len(t.text) > maxNameBytes {
		return s.fail(start, "%w", errLongName)
	}
	return t
}

func (s *dotScanner) skipBlanks() {
	for {
		rest := strings.TrimLeftFunc(s.text[s.at:], unicode.IsSpace)
		s.at = len(s.text) - len(rest)
		switch {
		case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "#"):
			line, _, _ := strings.Cut(rest, "\n")
			s.at += len(line)
		case strings.HasPrefix(rest, "/*"):
			body, _, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				s.fail(s.at, "the file ends inside the comment that begins here")
				return
			}
			s.at += len(body) + len("/**/")
		default:
			return
		}
	}
}

// word reads a name or a number. Graphviz would split 1W in two; whoever types
// that means one island.
func (s *dotScanner) word() token {
	start, rest := s.at, s.text[s.at:]
	if len(rest) > 1 && rest[0] == '-' && strings.IndexByte(".0123456789", rest[1]) >= 0 {
		s.at++
	}
	for s.at < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		if r != '_' && r != '.' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && (r < utf8.RuneSelf || unicode.IsSpace(r)) {
			break
		}
		s.at += size
	}
	if s.at == start || rest[0] == '-' && start > 0 && isAlphanumeric(s.text[start-1]) {
		return s.fail(start, "unexpected %q; put a name that holds it in double quotes", rest[:1])
	}
	return token{word, s.text[start:s.at], start}
}

func isAlphanumeric(b byte) bool { return unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b)) }

// quoted reads a string, and any that are joined to it by +.
func (s *dotScanner) quoted() token {
	start := s.at
	var text strings.Builder
	for {
		opening := s.at
		for s.at++; s.at < len(s.text) && s.text[s.at] != '"'; s.at++ {
			switch pair := s.text[s.at:min(s.at+2, len(s.text))]; pair {
			case `\"`:
				text.WriteByte('"')
			case `\\`:
				text.WriteString(pair)
			case "\\\n":
			default:
				text.WriteByte(pair[0])
				continue
			}
			s.at++
		}
		if s.at >= len(s.text) {
			return s.fail(opening, "the file ends inside the string that begins here")
		}
		s.at++
		if s.skipBlanks(); !strings.HasPrefix(s.text[s.at:], "+") {
			return token{quoted, text.String(), start}
		}
		s.at++
		if s.skipBlanks(); !strings.HasPrefix(s.text[s.at:], `"`) {
			return s.fail(s.at, "a quoted string must follow +")
		}
	}
}

func (s *dotScanner) markup() token {
	start, depth := s.at, 0
	for ; s.at < len(s.text); s.at++ {
		switch s.text[s.at] {
		case '<':
			depth++
		case '>':
			if depth--; depth == 0 {
				s.at++
				return token{markup, s.text[start+1 : s.at-1], start}
			}
		}
	}
	return s.fail(start, "the file ends inside the HTML string that begins here")
}
