package gametest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/gamekit/textgrid"
)

// Golden plays a seeded random game and compares its positions, pictures and
// moves with the file, so that a change to the rules or the notation shows.
// With CRAB_UPDATE=1 in the environment it writes the file instead.
func Golden[B comparable](t T, game games.Game[B], file string) {
	t.Helper()
	boxed, err := adapter.New(game)
	if err == nil {
		err = compareGolden(boxed, file)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func compareGolden(boxed *adapter.Game, file string) (err error) {
	defer adapter.Catch(&err)
	got := playthrough(boxed)
	if os.Getenv("CRAB_UPDATE") == "1" {
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		return os.WriteFile(file, []byte(got), 0o644)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return fmt.Errorf("%w; CRAB_UPDATE=1 writes it", err)
	}
	gotLines := strings.Split(got+"(end)", "\n")
	wantLines := strings.Split(strings.ReplaceAll(string(data), "\r", "")+"(end)", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			return fmt.Errorf("%s:%d: the game gives %q, not %q; if that is meant, CRAB_UPDATE=1 writes the file anew",
				file, i+1, gotLines[i], wantLines[i])
		}
	}
	return nil
}

func playthrough(boxed *adapter.Game) string {
	const longest = 40
	var out strings.Builder
	fmt.Fprintln(&out, boxed.Description.Title)
	p, _ := boxed.FirstStart()
	random := rand.NewPCG(1, 2)
	for range longest {
		fmt.Fprintf(&out, "\n%s\n", boxed.Name(p))
		if picture, ok := boxed.Picture(p); ok {
			fmt.Fprintln(&out, textgrid.Picture(picture))
		}
		result, next := boxed.Bridges(p)
		if result != games.Ongoing {
			fmt.Fprintf(&out, "result: %v\n", result)
			break
		}
		names := boxed.MoveNames(p, next)
		choice := random.Uint64() % uint64(len(next))
		fmt.Fprintf(&out, "%v plays %s, of: %s\n", p.Mover, names[choice], words.Moves(names))
		p = next[choice]
	}
	return out.String()
}
