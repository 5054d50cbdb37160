package scan_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/crab/crab/internal/input/scan"
)

// words scans strings, and words between spaces.
func words(ctx context.Context, text string) *scan.Scanner {
	var s scan.Scanner
	s = scan.New(ctx, text, func() scan.Token {
		word, _, _ := strings.Cut(s.SkipWhile(unicode.IsSpace), " ")
		switch {
		case word == "":
			return s.Here()
		case word[0] == '"':
			return s.TakeQuoted(strings.NewReplacer(`\"`, `"`))
		}
		return s.Take(scan.Word, len(word))
	})
	s.Advance()
	return &s
}

func TestAStringIsNoKeyword(t *testing.T) {
	s := words(t.Context(), `GRAPH "graph" "a \" b"`)
	if !s.Accept("graph") || s.Accept("graph") {
		t.Fatal("want only the first token to be the keyword")
	}
	s.Advance()
	if want := (scan.Token{Kind: scan.Quoted, Text: `a " b`, Offset: 14}); s.Token != want {
		t.Errorf("got %+v, want %+v", s.Token, want)
	}
}

func TestTheFirstErrorIsKeptAndEndsTheText(t *testing.T) {
	s := words(t.Context(), "a \n b c")
	s.Expect("a")
	s.Expect("x")
	s.Expect("y")
	s.Advance()
	const want = `line 2, column 2: expected "x", but found "b"`
	if s.Err == nil || s.Err.Error() != want || s.Token.Kind != scan.EndOfFile {
		t.Errorf("got %v before %+v, want %s", s.Err, s.Token, want)
	}
}

func TestEachKindOfWarningIsGivenOnce(t *testing.T) {
	s := words(t.Context(), "a b")
	s.Warn(s.Advance(), "odd %d", 1)
	s.Warn(s.Token, "odd %d", 2)
	s.Warn(s.Token, "other")
	if want := []string{"line 1, column 1: odd 1", "line 1, column 3: other"}; !slices.Equal(s.Warnings, want) {
		t.Errorf("got %q, want %q", s.Warnings, want)
	}
}

func TestCancellingStopsTheScan(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s := words(ctx, strings.Repeat("a ", 1000))
	for s.Token.IsID() {
		s.Advance()
	}
	if !errors.Is(s.Err, context.Canceled) {
		t.Errorf("got %v", s.Err)
	}
}
