package rules_test

import (
	"strings"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/oracle"
)

func TestATableIsReadHoweverItWasSaved(t *testing.T) {
	solved := oracle.Must(dst.Solve(t.Context(), tictactoe.New()))
	for _, text := range []string{
		"position,moves\nx../.../...,b2 a1 c3\n",
		"\uFEFFPosition;MOVES\r\n'x../.../...;'B2, A1, C3\r\n",
		"x../.../...\tb2 a1 c3\tmy guess\n",
		"x../.../...,b2,a1,c3\n",
		"position,moves\nx../.../...,b2,a1,c3\n",
		"My strategy\n\nmoves,note,position\nb2 a1,hm,X../.../...\nc3,,x../.../...\n",
		"id,position,best,moves\n2B,x../.../...,a1 b2 c3,8\n",
		"```csv\nposition,moves\nx../.../...,b2 a1 c3\n```\n",
		"x../.../...,0,b2 a1 c3\n",
	} {
		table, err := rules.ReadTable(t.Context(), solved, strings.NewReader(text))
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		blunders := oracle.Must(table.Grade(t.Context(), games.Black, 0)).Blunders.First
		if len(blunders) != 1 || sorted(blunders[0].Wrong) != "a1 c3" {
			t.Errorf("%q: got %v", text, blunders)
		}
	}
}

func TestABadRowIsNamed(t *testing.T) {
	solved := oracle.Must(dst.Solve(t.Context(), tictactoe.New()))
	for text, want := range map[string]string{
		"position,moves\n\nx../.../...,a3\n":    `line 3: "a3": that cell is taken`,
		"position,moves\nx../...,b2\n":          "line 2: position",
		".../.../...,b2\nx../.../...,z9\n":      `line 2: "z9"`,
		"position,reply\nx../.../...,b2\n":      "line 1: the header has no column",
		"position\nx../.../...\n":               "line 1: the header has no column",
		"position,moves\n":                      "no rows",
		"position,moves\nxxx/oo./...,c2\n":      "already over",
		"position,moves\n.../.../...,b2\n,a1\n": "line 3",
	} {
		_, err := rules.ReadTable(t.Context(), solved, strings.NewReader(text))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
