package reports_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst/horizon"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/reports"
)

func lookAhead(t *testing.T, spec string, depth int) *analysis.Analysis {
	game := oracle.Must(catalog.Open(t.Context(), spec))
	start := oracle.Must(game.Position(t.Context(), "", ""))
	return oracle.Must(game.LookAhead(t.Context(), start, horizon.Options{Depth: depth}))
}

// Nine of TixTax's 81 openings send Black to the board just played in, and so leave 8 replies and not 9.
func TestEqualMovesOfALongListShareARow(t *testing.T) {
	d := oracle.Must(reports.Moves(oracle.Must(lookAhead(t, "tixtax", 2).Moves())))
	rows := regexp.MustCompile(`(?m)^\| ([a-i]\d[^|]*)\|`).FindAllStringSubmatch(written(t, d, reports.Markdown), -1)
	if len(rows) != 2 {
		t.Fatalf("%d rows, want 2", len(rows))
	}
	last := strings.Join(slices.Sorted(strings.FieldsSeq(rows[1][1])), " ")
	if last != "a1 a5 a9 e1 e5 e9 i1 i5 i9" {
		t.Errorf("the second row has %s", last)
	}
	names := regexp.MustCompile(`\b[a-i]\d\b`).FindAllString(d.String(), -1)
	slices.Sort(names)
	if len(names) != 81 || len(slices.Compact(names)) != 81 || regexp.MustCompile(`.{101}`).MatchString(d.String()) {
		t.Errorf("the text must name each move once, in short lines:\n%v", d)
	}
	if lines := strings.Count(written(t, d, reports.CSV), "\n"); lines != 1+81 {
		t.Errorf("the CSV has %d lines", lines)
	}
}

func TestALargeBoardsDiagramFitsAScreen(t *testing.T) {
	for _, spec := range []string{"tixtax", "checkers"} {
		d := oracle.Must(reports.Diagram(t.Context(), lookAhead(t, spec, 2), reports.DiagramOptions{}))
		svg := written(t, d, reports.SVG)
		if width := regexp.MustCompile(`<svg [^>]*?width="(\d+)`).FindStringSubmatch(svg)[1]; len(width) > 3 {
			t.Errorf("that of %s is %s pixels wide", spec, width)
		}
	}
}
