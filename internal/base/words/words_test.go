package words_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
)

func TestWording(t *testing.T) {
	tenth := 0.1
	for _, c := range [][2]string{
		{words.Number(0), "0"},
		{words.Number(999), "999"},
		{words.Number(-999), "-999"},
		{words.Number(-1000), "-1,000"},
		{words.Number(uint64(math.MaxUint64)), "18,446,744,073,709,551,615"},
		{words.Plies(0), "0 plies"},
		{words.Plies(1), "1 ply"},
		{words.Count(5478, "island", "islands"), "5,478 islands"},
		{words.Decimal(tenth + 0.2), "0.3"},
		{words.Decimal(1e21), "1000000000000000000000"},
		{words.Percent(0), "0.0%"},
		{words.Percent(0.0001), "<0.1%"},
		{words.Percent(1.0 / 3), "33.3%"},
		{words.Percent(0.9999), ">99.9%"},
		{words.Percent(1), "100.0%"},
		{words.Bytes(1023), "1023 B"},
		{words.Bytes(1536), "1.5 KiB"},
		{words.Bytes(4 << 30), "4 GiB"},
		{words.Duration(1500 * time.Microsecond), "1.5 ms"},
		{words.Duration(1234 * time.Millisecond), "1.23 s"},
		{words.Duration(90400 * time.Millisecond), "1m30s"},
		{words.Player(games.Black), "Black"},
		{words.Capital(""), ""},
		{words.Capital("ход"), "ход"},
		{words.List([]string{"a", "b"}, 2), "a, b"},
		{words.List([]string{"a", "b", "c", "d"}, 2), "a, b and 2 more"},
		{words.Moves([]string{"a1", "b2"}), "a1 b2"},
		{words.Moves([]string{"a1", "take 2"}), "a1, take 2"},
		{words.Visible(`先手 a\b`), `先手 a\b`},
		{words.Visible("\x1b[2J\n"), `\x1b[2J\n`},
		{words.Visible("a\u202eb\uffff"), `a\u202eb\uffff`},
		{words.Visible("a\xffb"), "a\uFFFDb"},
	} {
		if got, want := c[0], c[1]; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOriginalsReadEachEscapeBothWays(t *testing.T) {
	for shown, want := range map[string][]string{
		"plain":   nil,
		`a\qb`:    nil,
		`\x41`:    nil, // a letter is never shown so
		`a\nb`:    {"a\nb"},
		`\t\x1b.`: {"\t\x1b.", "\t\\x1b.", "\\t\x1b."},
	} {
		if got := slices.Sorted(slices.Values(words.Originals(shown))); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", shown, got, want)
		}
	}
}
