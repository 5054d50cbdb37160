package reports_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/reports"
)

// awkwardMap has names made of what readers and writers treat specially.
func awkwardMap(seed uint64) (m pirates.Map) {
	pieces := []string{
		"a", "b", " ", "\n", "\t", ",", ";", `"`, "'", `\`, "#", " # ", "=", "-", "---", "|", "&amp;", "\u202e", "é",
	}
	random := rand.New(rand.NewPCG(seed, 0))
	var printed []string
	name := func() string {
		for {
			text := ""
			for range 1 + random.IntN(3) {
				text += pieces[random.IntN(len(pieces))]
			}
			// Two names that print alike cannot be told apart by anyone.
			if look := strings.TrimLeft(words.Visible(text), "'"); !slices.Contains(printed, look) {
				printed = append(printed, look)
				return text
			}
		}
	}
	for range 8 {
		m.Islands = append(m.Islands, name())
	}
	for from := range 7 {
		for _, to := range []int{from + 1, from + 1 + random.IntN(7-from)} {
			m.Bridges = append(m.Bridges, pirates.Bridge{From: m.Islands[from], To: m.Islands[to], Name: name()})
		}
	}
	return m
}

func TestWhatIsPrintedReadsBack(t *testing.T) {
	for seed := range uint64(500) {
		must := func(what string, err error) {
			t.Helper()
			if err != nil {
				t.Fatalf("seed %d: %s: %v", seed, what, err)
			}
		}
		game, err := pirates.New(awkwardMap(seed))
		must("the map", err)
		solved, err := dst.Solve(t.Context(), game)
		must("solving", err)
		for at, err := range solved.Islands() {
			must("listing", err)
			found, err := solved.Find(words.Visible(at.Name()))
			must("a position", err)
			moves, err := at.Moves()
			must("its moves", err)
			for _, m := range moves {
				to, err := found.Play(words.Visible(m.Name()))
				must("a move", err)
				if to.Position != m.To.Position {
					t.Fatalf("seed %d: at %q, %q is read as another move", seed, at.Name(), m.Name())
				}
			}
		}
		table, err := reports.Table(t.Context(), solved, reports.TableOptions{})
		must("the table", err)
		var csv bytes.Buffer
		must("writing", table.Write(&csv, reports.CSV))
		strategy, err := rules.ReadTable(t.Context(), solved, bytes.NewReader(csv.Bytes()))
		must("reading\n"+csv.String(), err)
		for _, side := range []games.Player{games.White, games.Black} {
			grade, err := strategy.Grade(t.Context(), side, 0)
			must("grading", err)
			if !grade.Perfect() || grade.Unreached.Count > 0 {
				t.Fatalf("seed %d: the best moves are not perfect for %v:\n%s", seed, side, &csv)
			}
		}
	}
}
