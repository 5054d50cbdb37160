package pirates

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// dotScanner splits DOT into tokens. After an error it gives only endOfFile.
type dotScanner struct {
	source
	// wideBlanks takes a no-break space and its like for a blank. Graphviz takes it for a letter.
	wideBlanks bool
	// wideBlank is the first name that holds one outside quotes.
	wideBlank token
	// wideIndent is the first line that begins with one, which nobody means as part of a name.
	wideIndent token
}

func (s *dotScanner) isBlank(r rune) bool {
	return unicode.IsSpace(r) && (r < utf8.RuneSelf || s.wideBlanks)
}

func (s *dotScanner) next() token {
	s.step()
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
	case rest[0] == '"' || rest[0] == '<':
		t = s.sum()
	case strings.HasPrefix(rest, "“"), strings.HasPrefix(rest, "”"), strings.HasPrefix(rest, "„"):
		return s.fail(start, `a curly quote does not begin a string; type a straight one, "`)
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
		rest := strings.TrimLeftFunc(s.text[s.at:], s.isBlank)
		s.at = len(s.text) - len(rest)
		switch {
		case rest != "" && rest[0] >= utf8.RuneSelf && s.skipIndent(rest):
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

// skipIndent passes over the wide blanks that begin a line.
func (s *dotScanner) skipIndent(rest string) bool {
	after := strings.TrimLeftFunc(rest, unicode.IsSpace)
	if len(after) == len(rest) || !strings.HasSuffix(strings.TrimRight(s.text[:s.at], " \t"), "\n") {
		return false
	}
	if !s.wideIndent.isID() {
		s.wideIndent = token{kind: word, offset: s.at}
	}
	s.at = len(s.text) - len(after)
	return true
}

// word reads a name or a number. Graphviz would split 1W in two; whoever types
// that means one island.
func (s *dotScanner) word() token {
	start, rest := s.at, s.text[s.at:]
	if len(rest) > 1 && rest[0] == '-' && strings.IndexByte(".0123456789", rest[1]) >= 0 {
		s.at++
	}
	hasWideBlank := false
	for s.at < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		if s.isBlank(r) || r < utf8.RuneSelf && r != '_' && r != '.' && !isAlphanumeric(byte(r)) {
			break
		}
		hasWideBlank = hasWideBlank || unicode.IsSpace(r)
		s.at += size
	}
	if s.at == start || rest[0] == '-' && start > 0 && isAlphanumeric(s.text[start-1]) {
		return s.fail(start, "unexpected %q; put a name that holds it in double quotes", rest[:1])
	}
	t := token{word, s.text[start:s.at], start}
	if hasWideBlank && !s.wideBlank.isID() {
		s.wideBlank = t
	}
	return t
}

func isAlphanumeric(b byte) bool { return unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b)) }

// sum reads a string of either kind, and any that are joined to it by +. Joined, they are plain text.
func (s *dotScanner) sum() token {
	sum := s.str()
	for len(sum.text) <= maxNameBytes {
		s.skipBlanks()
		if !strings.HasPrefix(s.text[s.at:], "+") {
			break
		}
		s.at++
		s.skipBlanks()
		if rest := s.text[s.at:]; !strings.HasPrefix(rest, `"`) && !strings.HasPrefix(rest, "<") {
			return s.fail(s.at, "a quoted string must follow +")
		}
		sum.kind, sum.text = quoted, sum.text+s.str().text
	}
	return sum
}

func (s *dotScanner) str() token {
	if s.text[s.at] == '<' {
		return s.markup()
	}
	return s.quoted()
}

func (s *dotScanner) quoted() token {
	start := s.at
	var text strings.Builder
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
		return s.fail(start, "the file ends inside the string that begins here")
	}
	s.at++
	return token{quoted, text.String(), start}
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
