package texdoc

import (
	"strings"
	"testing"

	"github.com/crab/crab/internal/render/fonts"
	"github.com/crab/crab/internal/testutil/oracle"
)

func TestTextStaysText(t *testing.T) {
	w := newWriter(t.Context(), oracle.Must(fonts.NewSet()))
	for text, want := range map[string]string{
		`50% & $_x #`: `50\% \& \$\_x \#`,
		`\input{x}`:   `\textbackslash{}input\{x\}`,
		`^^41~`:       `\textasciicircum{}\textasciicircum{}41\textasciitilde{}`,
		`<|">`:        `\textless{}\textbar{}\textquotedbl{}\textgreater{}`,
		"a--b ''c,,":  "a-{}-b '{}'c,{},",
		"!`":          `!\textasciigrave{}`,
		"[a] [b]":     "{[}a] [b]",
		"*a*":         "{*}a*",
		" a   b":      `\ a \ \ b`,
		"a\n\nb":      `a\textbackslash{}n\textbackslash{}nb`,
		"e\u0301 ñ –": "é ñ –",
		"2×2":         `2$\times$2`,
		"ł♔":          `\crabglyph{ł}\crabglyph{♔}`,
	} {
		if got := w.text(text, plain); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	if got, want := w.text("a–b", code), `\texttt{a\crabglyph{–}b}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOnlyALongWordCanBreak(t *testing.T) {
	w := newWriter(t.Context(), oracle.Must(fonts.NewSet()))
	word := strings.Repeat("x", 500)
	source := fold(w.text("internationalisation "+word, plain))
	if !strings.HasPrefix(source, `internationalisation xxxxxx\allowbreak`) || strings.Count(source, "x") != len(word) {
		t.Errorf("got %s", source)
	}
	for line := range strings.Lines(source) {
		if len(line) > 120 {
			t.Errorf("a line of the source has %d bytes", len(line))
		}
	}
	if got := w.line(word, plain); got != word {
		t.Errorf("got %s", got)
	}
}
