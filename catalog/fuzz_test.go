package catalog_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/catalog"
)

// failIfPanicked finds the panics that a game's guard has turned into errors.
func failIfPanicked(t *testing.T, err error, inputs ...string) {
	t.Helper()
	if err != nil && strings.Contains(err.Error(), "panicked") &&
		!strings.Contains(strings.Join(inputs, ""), "panicked") {
		t.Fatal(err)
	}
}

func FuzzGameName(f *testing.F) {
	for _, spec := range []string{
		"mnk:cols=3..4,rows=2,k=2|3,misere", "connect4:cols=4,5", "nim:heaps=1..2+4,take=2",
		"fingers:base=5,starts=all", "kalah:pits=2,seeds=1",
		"reversi:cols=4,rows=6", "quixo:size=3", "chess:material=KQvK", "checkers:pieces=2", "cruzados:size=3",
		" TixTax:", "tic-tac-toe",
	} {
		f.Add(spec)
	}
	f.Fuzz(func(t *testing.T, spec string) {
		// Only names: a path would read this machine's files, and "-" would wait for input.
		if name, _, _ := strings.Cut(spec, ":"); spec == "-" || strings.ContainsAny(name, `./\`) ||
			filepath.VolumeName(spec) != "" {
			return
		}
		specs, err := catalog.Expand(spec)
		if err == nil && len(specs) == 0 {
			t.Fatal("it stands for no game")
		}
		for _, one := range append(specs[max(len(specs)-1, 0):], spec) {
			_, err := catalog.Open(t.Context(), one)
			failIfPanicked(t, err, spec)
		}
	})
}

// FuzzPositionAndMoves checks, in every built-in game, that what is read can be
// played from, and that its name is read as the same position.
func FuzzPositionAndMoves(f *testing.F) {
	moves := map[string]string{
		"tictactoe": "b2 a1", "mnk": "a3,c1", "connect4": "4455", "cruzados": "a1-a2", "fingers": "1+1", "nim": "b2 a1",
		"kalah":   "1 2",
		"reversi": "f5d6c3", "checkers": "11-15 22-18 15x22", "chess": "e4 d7d5 exd5 Nf6", "quixo": "a1-a5",
		"tixtax": "e5 d4",
	}
	var all []*analysis.Game
	for i, entry := range catalog.Builtin() {
		game, err := catalog.Open(f.Context(), entry.Name)
		if err != nil {
			f.Fatal(err)
		}
		p, badMoves := game.Position(f.Context(), "", moves[entry.Name])
		name, badName := game.PositionName(p)
		if err := errors.Join(badMoves, badName); err != nil {
			f.Fatal(entry.Name, err)
		}
		f.Add(uint8(i), "", moves[entry.Name])
		f.Add(uint8(i), name, "")
		all = append(all, game)
	}
	f.Fuzz(func(t *testing.T, which uint8, text, moves string) {
		game := all[int(which)%len(all)]
		p, err := game.Position(t.Context(), text, moves)
		failIfPanicked(t, err, text, moves)
		if err != nil {
			return
		}
		name, badName := game.PositionName(p)
		again, badText := game.Position(t.Context(), name, "")
		_, badMoves := game.Perft(t.Context(), p, 1)
		if err := errors.Join(badName, badText, badMoves); err != nil || again != p {
			t.Fatalf("%s: %q is read back as %v: %v", game.Name, name, again, err)
		}
	})
}
