package reports_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/reports"
)

func TestGradeBlamesARuleOrALine(t *testing.T) {
	ctx, game := t.Context(), tictactoe.New()
	solved := oracle.Must(dst.Solve(ctx, game))
	player := oracle.Must(rules.NewPlayer(game, oracle.Must(rules.Examine(ctx, solved, rules.Options{})).Rules))
	table := oracle.Must(rules.ReadTable(ctx, solved, strings.NewReader("x../.../...,a1\n")))
	for column, grade := range map[string]*rules.Grade{
		"Rule": oracle.Must(rules.Check(ctx, solved, player, games.Black)),
		"Line": oracle.Must(table.Grade(ctx, games.Black, 0)),
	} {
		text := oracle.Must(reports.Grade(grade)).String()
		if !regexp.MustCompile(`Position +` + column + ` `).MatchString(text) {
			t.Errorf("no column %s in:\n%s", column, text)
		}
	}
}
