package notebook

import (
	"go/scanner"
	"go/token"
	"html"
	"html/template"
	"strings"
)

// highlight marks up a cell's code. Go's own scanner does it because the
// highlighting libraries load every language whenever the program starts.
func highlight(code string) template.HTML {
	code = strings.TrimRight(strings.ReplaceAll(code, "\r", ""), "\n") // the scanner drops \r from what it returns
	file := token.NewFileSet().AddFile("", -1, len(code))
	var s scanner.Scanner
	s.Init(file, []byte(code), nil, scanner.ScanComments)
	var out strings.Builder
	done := 0
	for at, kind, text := s.Scan(); kind != token.EOF; at, kind, text = s.Scan() {
		start, class := file.Offset(at), classOf(kind)
		if class != "" && start >= done && strings.HasPrefix(code[start:], text) {
			out.WriteString(html.EscapeString(code[done:start]) + `<span class="` + class + `">` + html.EscapeString(text) + "</span>")
			done = start + len(text)
		}
	}
	return template.HTML(out.String() + html.EscapeString(code[done:]))
}

func classOf(kind token.Token) string {
	switch {
	case kind.IsKeyword():
		return "go-keyword"
	case kind == token.COMMENT:
		return "go-comment"
	case kind == token.STRING || kind == token.CHAR:
		return "go-string"
	case kind.IsLiteral() && kind != token.IDENT:
		return "go-number"
	}
	return ""
}
