package search_test

import (
	"testing"
	"time"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/catalog"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/reports/internal/search"
)

func TestWhateverIsFoundIsTrue(t *testing.T) {
	for seed := range uint64(60) {
		game := oracle.Must(analysis.Of("", oracle.Must(pirates.New(oracle.RandomMap(seed, false)))))
		start := oracle.Must(game.Position(t.Context(), "", ""))
		truth := oracle.Solve(game.Untyped(), false, start)
		for _, p := range truth.Islands[:min(len(truth.Islands), 5)] {
			for name, study := range map[string]*search.Study{
				"a glance": oracle.Must(search.Position(t.Context(), game, p, search.Budget{})),
				"a search": oracle.Must(search.Position(t.Context(), game, p, search.Budget{Time: time.Hour})),
				"a proof":  oracle.Must(search.ByProofAlone(t.Context(), game, p)),
			} {
				check := func(f search.Finding, of analysis.Position) {
					want := truth.Labels[of]
					_, isWon := f.Verdict.Result.Winner()
					hasDistance := isWon && !f.Unmeasured && !f.Verdict.Rough
					hasZ := f.Verdict.Result == games.Draw && !f.Unmeasured
					if !f.Known() && name != "a glance" || f.Known() && f.Verdict.Result != want.Result(of.Mover) ||
						hasDistance && f.Verdict.Plies != want.Index-1 || hasZ && f.Label.Index != want.Index {
						t.Fatalf("seed %d: %s from %v finds %+v for %v, want %v", seed, name, p, f, of, want)
					}
				}
				check(study.Finding, p)
				for _, m := range study.Moves {
					check(m.Finding, m.Move.To.Position)
					if m.Best && study.Known() && m.Verdict.Result != study.Verdict.Result {
						t.Fatalf("seed %d: %s from %v takes %v for the best", seed, name, p, m.Move)
					}
				}
			}
		}
	}
}

func TestAmongUnknownMovesTheGamesHintLeads(t *testing.T) {
	game := oracle.Must(catalog.Open(t.Context(), "connect4"))
	start := oracle.Must(game.Position(t.Context(), "", ""))
	study := oracle.Must(search.Position(t.Context(), game, start, search.Budget{}))
	if best := study.Moves[0]; best.Move.Name() != "4" || study.Moves[1].Best || study.Verdict.Result != games.Ongoing {
		t.Errorf("the study is %+v", study)
	}
}
