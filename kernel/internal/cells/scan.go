package cells

import (
	"go/scanner"
	"go/token"
	"strings"
)

type lexeme struct {
	token.Token
	text   string
	offset int
	// depth is the number of brackets open around it.
	depth int
}

// scanned is code as tokens. Scanning never fails; parsing reports the errors.
type scanned struct {
	lexemes []lexeme
	// closers holds the brackets that would close those still open.
	closers string
	// inText reports that the code ends inside a raw string or a comment.
	inText bool
}

func scan(code string) (s scanned) {
	var lexer scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	lexer.Init(file, []byte(code), func(_ token.Position, message string) {
		s.inText = s.inText || message == "raw string literal not terminated" || message == "comment not terminated"
	}, 0)
	var open []byte
	for {
		pos, tok, text := lexer.Scan()
		switch tok {
		case token.EOF:
			for i := len(open) - 1; i >= 0; i-- {
				s.closers += string(open[i])
			}
			return s
		case token.RPAREN, token.RBRACK, token.RBRACE:
			open = open[:max(len(open)-1, 0)]
		}
		s.lexemes = append(s.lexemes, lexeme{tok, text, file.Offset(pos), len(open)})
		if i := strings.Index("([{", tok.String()); i >= 0 {
			open = append(open, ")]}"[i])
		}
	}
}

// unfinished reports that more lines must follow.
func (s scanned) unfinished() bool {
	if s.inText || s.closers != "" {
		return true
	}
	n := len(s.lexemes)
	return n > 0 && s.lexemes[n-1].Token != token.SEMICOLON && s.lexemes[n-1].Token != token.ILLEGAL
}

// span is a declaration's place in a cell.
type span struct {
	keyword    token.Token
	start, end int
}

// declarations finds what belongs outside a function: the package clause,
// imports, constants, types and functions. Variables count as statements.
func (s scanned) declarations(length int) (spans []span) {
	for i := 0; i < len(s.lexemes); i++ {
		first := i
		for i < len(s.lexemes) && (s.lexemes[i].Token != token.SEMICOLON || s.lexemes[i].depth > 0) {
			i++
		}
		end := length
		if i < len(s.lexemes) {
			end = min(s.lexemes[i].offset, length)
		}
		switch l := s.lexemes[first]; l.Token {
		case token.FUNC:
			if !declaresFunc(s.lexemes[first:i]) {
				continue
			}
			fallthrough
		case token.PACKAGE, token.IMPORT, token.CONST, token.TYPE:
			spans = append(spans, span{l.Token, l.offset, end})
		}
	}
	return spans
}

// declaresFunc tells "func f" and "func (r T) m(" from a function literal.
func declaresFunc(l []lexeme) bool {
	if len(l) > 1 && l[1].Token == token.IDENT {
		return true
	}
	for i, closing := range l {
		if closing.Token == token.RPAREN && closing.depth == 0 {
			return i+2 < len(l) && l[i+1].Token == token.IDENT && l[i+2].Token == token.LPAREN
		}
	}
	return false
}

// blank turns part of the code into spaces, so that the rest keeps its lines and columns.
func blank(code string, start, end int) string {
	spaces := []byte(code[start:end])
	for i, b := range spaces {
		if b != '\n' {
			spaces[i] = ' '
		}
	}
	return code[:start] + string(spaces) + code[end:]
}
