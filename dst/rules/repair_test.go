package rules

import (
	"testing"

	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/testutil/oracle"
)

func TestAGuardIsFoundWhereARuleWouldLose(t *testing.T) {
	game := tictactoe.New()
	at := func(position string) Graph {
		marks, mover, err := game.ParsePosition(position)
		return oracle.Must(BoardOf(game)).seenBy(oracle.Must(mover, err), marks)
	}
	const centre, top = 1 << 4, 0b111 << 6
	source := &sample{board: at(".../.../x..")}
	harmed := []*sample{{board: at(".../.../xox"), losing: ^uint64(centre)}, {board: at(".../.x./..."), losing: top}}
	r := &repairer{samples: harmed}
	onEmptyLine := Rule{Role: Defend, Input: source.board.part(top), Actions: top}
	c := r.guarded(&candidate{matcher: prepare(onEmptyLine), source: source})
	if c == nil || len(c.Unless) > maxGuards || c.cells(source.board) == 0 {
		t.Fatalf("got %v", c)
	}
	for _, s := range harmed {
		if prepare(onEmptyLine).cells(s.board)&s.losing == 0 || c.cells(s.board) != 0 {
			t.Errorf("%v plays at %v", c.Rule, s.board.Signs)
		}
	}
	if _, found := separate(source.board, []Graph{at("x../.../...")}); found {
		t.Error("a guard tells a board from its mirror image")
	}
}
