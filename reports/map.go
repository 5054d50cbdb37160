package reports

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/crab/crab/internal/words"
)

// Map is the whole game as a map of the Game of the Two Pirates, which solves
// to the same labels. It can be written only as DOT.
//
// Each island is named by its id, and shows its position as its label.
func Map(ctx context.Context, solved Solved) *Document {
	return &Document{own: map[Format]func(io.Writer) error{DOT: func(w io.Writer) error {
		out := bufio.NewWriter(w)
		if err := writeMap(ctx, out, solved.Untyped()); err != nil {
			return err
		}
		return out.Flush()
	}}}
}

var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func dotString(text string) string { return `"` + dotEscapes.Replace(words.Visible(text)) + `"` }

func writeMap(ctx context.Context, out *bufio.Writer, s *solution) error {
	fmt.Fprintf(out, "digraph {\n  label = %s\n", dotString(s.Description().Title))
	if start, err := s.Start(); err == nil {
		fmt.Fprintf(out, "  start = %q\n  turn = %v\n", start.ID(), start.Mover)
	}
	starts := map[string]bool{}
	for p := range s.Starts() {
		if !s.Totals().ManyStarts {
			break
		}
		at, err := s.At(p.Board, p.Mover)
		if err != nil {
			return err
		}
		starts[at.ID()] = true
	}
	for at, err := range allIslands(ctx, s, "writing the map") {
		if err != nil {
			return err
		}
		if err := writeIsland(out, at, starts); err != nil {
			return err
		}
	}
	_, err := out.WriteString("}\n")
	return err
}

func writeIsland(out *bufio.Writer, at island, starts map[string]bool) error {
	id := at.ID()
	fmt.Fprintf(out, "  %q [label=%s", id, dotString(at.Name()))
	if starts[id] {
		fmt.Fprintf(out, ", start=%v", at.Mover)
	}
	if at.Verdict.Over {
		fmt.Fprintf(out, ", result=%v", at.Verdict.Result)
	}
	if _, err := out.WriteString("]\n"); err != nil {
		return err
	}
	moves, err := at.Moves()
	// In the game's order, the map's islands are found in the same order as the game's.
	for _, m := range moves.InGameOrder() {
		fmt.Fprintf(out, "  %q -> %q [label=%s", id, m.To.ID(), dotString(m.Name()))
		if m.Again {
			out.WriteString(", again=true")
		}
		out.WriteString("]\n")
	}
	return err
}
