package catalog_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crab/crab/catalog"
)

func TestEveryBuiltinHasAGoldenPlaythrough(t *testing.T) {
	for _, entry := range catalog.Builtin() {
		if _, err := os.Stat(filepath.Join("..", "games", entry.Name, "testdata", "playthrough.txt")); err != nil {
			t.Errorf("%s needs a test that calls gametest.Golden: %v", entry.Name, err)
		}
	}
}

func writeFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestOpen(t *testing.T) {
	for spec, title := range map[string]string{
		"tictactoe":                                  "Tic-tac-toe",
		"tictactoe:misère":                           "Tic-tac-toe, misère",
		" MNK: Cols = 4, k=2, misere=no,":            "2 in a row on 4×3",
		"connect4:cols=5":                            "Connect Four on 5×6",
		"nim:heaps=1_000+0,take=2":                   "Nim with 1000+0, taking up to 2",
		"nim:take=0":                                 "Nim with 3+4+5",
		writeFile(t, "Map.GV", "digraph { a -> b }"): "Map.GV",
	} {
		game, err := catalog.Open(t.Context(), spec)
		if err != nil {
			t.Errorf("%s: %v", spec, err)
		} else if got := game.Description().Title; got != title || game.Name != spec {
			t.Errorf("%s: got %q named %q, want %q", spec, got, game.Name, title)
		}
	}
}

func TestOpenNamesTheCause(t *testing.T) {
	for spec, cause := range map[string]string{
		"":                                   "there is no game",
		"connect-four":                       "did you mean connect4?",
		"mnk:colz=4":                         "the options are cols, rows, k, misere",
		"mnk:cols=4,misre":                   `no option "misre"`,
		"fingers:starts=all,bse":             `no option "bse"`,
		"mnk:cols":                           "needs a value, as in cols=3",
		"mnk:cols=4,cols=5":                  "given twice",
		"mnk:cols=four":                      "not a whole number",
		"mnk:cols=0":                         "the least is 1",
		"mnk:k=99999999999999999999":         "out of range",
		"mnk:misere=maybe":                   "not true or false",
		"mnk:cols=3..5":                      "several games",
		"nim:heaps=3,4,5":                    "write heaps=3+4+5",
		"kalah:pits=9":                       "kalah: pits must be",
		"missing.dot":                        "missing.dot: ",
		writeFile(t, "map.doc", ""):          "must end in one of",
		writeFile(t, "map.dot", "digraph {"): "map.dot: line 1, column 10",
	} {
		if _, err := catalog.Open(t.Context(), spec); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want an error with %q", spec, err, cause)
		}
	}
}
