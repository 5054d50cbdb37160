package pgn_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/internal/input/pgn"
)

var dialect = pgn.Dialect{
	Move:        regexp.MustCompile(`^\w+ e\.p\.`),
	IsResult:    func(word string) bool { return word == "1-0" },
	BareNumbers: true,
}

func TestOnlyTheMainLineIsRead(t *testing.T) {
	for text, want := range map[string]string{
		"1.f3...e5 2 g4 ?? 2…Qh4++ 1-0":                  "f3 e5 g4 Qh4++",
		"01. f3; e5; 02. g4; Qh4":                        "f3 e5 g4 Qh4",
		"1. f3 e5 2. g4 Qh4 ; and that is mate":          "f3 e5 g4 Qh4",
		"1. f3$2 e5 (1... e6 (1... --) {)} 2. g4) 2. g4": "f3 e5 g4",
		"% not d4\ne4 [%clk 0:01] -+ -- *":               "e4 --",
		"exd6 e.p., e5":                                  "exd6e.p. e5",
	} {
		game, err := pgn.Read(text, dialect)
		if got := strings.Join(game.Moves, " "); err != nil || got != want {
			t.Errorf("%q: got %q and %v, want %q", text, got, err, want)
		}
	}
}

func TestTags(t *testing.T) {
	game, err := pgn.Read(`[Event "A; [B] \"C\""] [SITE "the "Swan""] [SetUp "1"] [FEN " 8/8 w "] e4`, dialect)
	want := map[string]string{"event": `A; [B] "C"`, "site": `the "Swan"`, "setup": "1", "fen": " 8/8 w "}
	if err != nil || !maps.Equal(game.Tags, want) {
		t.Fatalf("got %q and %v, want %q", game.Tags, err, want)
	}
	record, err := game.Record()
	if err != nil || record.Position != "8/8 w" || !slices.Equal(record.Moves, []string{"e4"}) {
		t.Errorf("got the record %q and %v", record, err)
	}
}

func TestRefusals(t *testing.T) {
	for text, cause := range map[string]string{
		"[Event \"a\"]\n1. e4 e5\n[Event \"b\"]\n1. d4": "more than one game",
		"[Event \"a\"]\n[Event \"b\"]\n1. d4":           "more than one game",
		"e4 e5 1-0 d4":                                  "more than one game",
		"1. e4 e5 1. d4":                                "more than one game",
		"[FEN 8/8 w] Kc7":                               "double quotes",
		"[e4, e5]":                                      "without brackets",
		"(e4) (e5)":                                     "no move before it",
		"e4 {never":                                     `comment that begins with "{" is never closed`,
		"e4 (d4 e5":                                     `variation that begins with "(" is never closed`,
		"e4 d5)":                                        "closes nothing",
	} {
		if _, err := pgn.Read(text, dialect); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got error %v, want one with %q", text, err, cause)
		}
	}
}
