package notebook

import (
	"go/scanner"
	"go/token"
	"html"
	"html/template"
	"strings"
)

// highlight marks up a cell's code.
func highlight(code string) template.HTML {
	var out strings.Builder
	tokens(code, func(text, class string) {
		text = html.EscapeString(text)
		if class != "" {
			text = `<span class="` + class + `">` + text + "</span>"
		}
		out.WriteString(text)
	})
	return template.HTML(out.String())
}

// tokens cuts code into parts, each with its class or none. Go's own scanner does it because the
// highlighting libraries load every language whenever the program starts.
func tokens(code string, visit func(text, class string)) {
	code = strings.TrimRight(strings.ReplaceAll(code, "\r", ""), "\n") // the scanner drops \r from what it returns
	file := token.NewFileSet().AddFile("", -1, len(code))
	var s scanner.Scanner
	s.Init(file, []byte(code), nil, scanner.ScanComments)
	done := 0
	for {
		at, kind, text := s.Scan()
		if kind == token.EOF {
			break
		}
		start, class := file.Offset(at), classOf(kind)
		if class != "" && start >= done && strings.HasPrefix(code[start:], text) {
			visit(code[done:start], "")
			visit(text, class)
			done = start + len(text)
		}
	}
	visit(code[done:], "")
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
