package dst_test

import (
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
)

func TestAnswerReadsAsWords(t *testing.T) {
	for want, answer := range map[string]dst.Answer[int]{
		"unknown, after 0 nodes":                {},
		"a draw, after 549,946 nodes":           {Result: games.Draw, Nodes: 549_946},
		"White wins, after 1 node":              {Result: games.WhiteWins, Move: &games.Position[int]{}, Nodes: 1},
		"Black wins in 4 plies, after 25 nodes": {Result: games.BlackWins, Plies: new(4), Nodes: 25},
	} {
		if got := answer.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
