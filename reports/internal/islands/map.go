package islands

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/reports/internal/query"
)

var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// entityLike is what Graphviz would show as another character.
var entityLike = regexp.MustCompile(`&(#?\w+;)`)

func dotString(text string) string {
	if strings.Contains(text, "&") {
		text = entityLike.ReplaceAllString(text, "&amp;$1")
	}
	return `"` + dotEscapes.Replace(words.Visible(text)) + `"`
}

// WriteMap writes a whole solution as a map of the Game of the Two Pirates, in DOT.
func WriteMap(ctx context.Context, w io.Writer, s *solution) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "digraph {\n  label = %s\n", dotString(s.Description().Title))
	if start, err := s.Start(); err == nil {
		fmt.Fprintf(out, "  start = %q\n  turn = %v\n", start.ID(), start.Mover)
	}
	starts := map[string]bool{}
	if s.Totals().ManyStarts {
		meter := progress.Start(ctx, "listing the starts", 0)
		for p := range s.Starts() {
			at, err := s.At(p.Board, p.Mover)
			if err = cmp.Or(err, meter.Update(int64(len(starts)))); err != nil {
				return err
			}
			starts[at.ID()] = true
		}
	}
	// With the islands first and each one's bridges in the game's order, the
	// map's islands are found in the same order as the game's.
	for at, err := range withTwins(ctx, s, "writing islands") {
		if err == nil {
			_, err = out.WriteString(islandStatement(at, starts))
		}
		if err != nil {
			return err
		}
	}
	for at, err := range withTwins(ctx, s, "writing bridges") {
		if err == nil {
			err = writeBridges(out, at)
		}
		if err != nil {
			return err
		}
	}
	out.WriteString("}\n")
	return out.Flush()
}

// withTwins lists the islands, each with its twin if the colours are folded: a map cannot swap them.
func withTwins(ctx context.Context, s *solution, stage string) iter.Seq2[island, error] {
	game := adapter.Behind(s.Game())
	return func(yield func(island, error) bool) {
		for at, err := range query.Islands(ctx, s, stage) {
			if !yield(at, err) {
				return
			}
			if err != nil || !s.Settings().FoldColours {
				continue
			}
			if twin := game.Twin(at.Position); !yield(s.At(twin.Board, twin.Mover)) {
				return
			}
		}
	}
}

func islandStatement(at island, starts map[string]bool) string {
	statement := fmt.Sprintf("  %q [label=%s", at.ID(), dotString(at.Name()))
	if starts[at.ID()] {
		statement += ", start=" + at.Mover.String()
	}
	if at.Verdict.Over {
		statement += ", result=" + at.Verdict.Result.String()
	}
	return statement + "]\n"
}

func writeBridges(out *bufio.Writer, at island) error {
	moves, err := at.Moves()
	for _, m := range moves.InGameOrder() {
		fmt.Fprintf(out, "  %q -> %q [label=%s", at.ID(), m.To.ID(), dotString(m.Name()))
		if m.Again {
			out.WriteString(", again=true")
		}
		out.WriteString("]\n")
	}
	return err
}
