package rules

import (
	"context"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Table is a strategy that lists its moves, position by position.
type Table struct {
	// Outside holds the lines whose positions the solution does not cover.
	Outside []int
	// Warnings tells of text in the file that was left out on a guess.
	Warnings []string

	solution   *solution
	rows       []*tableRow
	byPosition map[adapter.Position]*tableRow
}

type tableRow struct {
	line int
	at   adapter.Position
	next []adapter.Position
}

func (t *Table) choose(at island, legal moves) (line int, open moves, _ error) {
	row := t.byPosition[at.Position]
	if row == nil {
		return 0, nil, nil
	}
	unlisted := func(m move) bool { return !slices.Contains(row.next, m.To.Position) }
	return row.line, slices.DeleteFunc(legal.InGameOrder(), unlisted), nil
}

// Grade is [Check] for the table, whose rows for the other side are passed
// over. The heap may grow by maxMemory, or by the default if that is 0.
func (t *Table) Grade(ctx context.Context, side games.Player, maxMemory int64) (*Grade, error) {
	check := &playout{solution: t.solution, choose: t.choose, side: side, maxMemory: maxMemory}
	grade, err := check.run(ctx)
	if err != nil {
		return nil, err
	}
	grade.OfTable = true
	for _, row := range t.rows {
		if _, reached := check.seen[row.at]; reached || row.at.Mover != side {
			continue
		}
		choice, legal, err := choiceAt(t.solution, t.choose, row.at)
		if err != nil {
			return nil, err
		}
		if fault := faultOf(choice.Island, legal, choice.Moves); len(fault.Wrong) > 0 {
			fault.Rule = row.line
			grade.Unreached.add(fault)
		}
	}
	return grade, nil
}
