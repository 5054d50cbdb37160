package reports_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/dst/horizon"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/reports"
)

// unwrapped is a document's text on one line.
func unwrapped(d *reports.Document) string { return strings.Join(strings.Fields(d.String()), " ") }

// The moves of Connect Four are the numbers of its columns.
func TestANumericMoveIsCalledAMove(t *testing.T) {
	a := solve(t, "connect4:cols=4,rows=3,k=3")
	bare := regexp.MustCompile(`(with|than|[Aa]fter|answers|plays|only|is|and|[:;(]) ?\d[,.)]` +
		`|(only|;) \d (wins|draws|loses|would)|\d\. (White|Black) \d`)
	seen := map[dst.Verdict]bool{}
	texts := []string{unwrapped(oracle.Must(reports.Line(oracle.Must(a.BestLine(0)))))}
	for at := range a.Islands() {
		if !seen[at.Verdict] {
			seen[at.Verdict] = true
			texts = append(texts, unwrapped(oracle.Must(reports.Position(at))))
		}
	}
	texts = append(texts, oracle.Must(reports.Findings(t.Context(), a)).HTML())
	all := regexp.MustCompile(`(?s)<(style|svg).*?</(style|svg)>`).ReplaceAllString(strings.Join(texts, "\n"), "")
	if found := bare.FindAllString(all, -1); found != nil {
		t.Errorf("these read as numbers: %q", found)
	}
	mustHold(t, all, "The moves ", "1. White, move ", "none sooner than the move ", "After the move ", "only the move ")
	mustHold(t, unwrapped(oracle.Must(reports.Diagram(t.Context(), a, reports.DiagramOptions{}))), "the name of a move")
	mustHold(t, unwrapped(oracle.Must(reports.Summary(solve(t, "tictactoe")))), "After a1, only")
}

var (
	// lettered matches a label, and a letter that stands for a kind of label.
	lettered = regexp.MustCompile(`\b[GPT](\d+\b|\?|\b)`)
	// unread is what a file holds beside its text.
	unread = regexp.MustCompile(`(?s)<(style|script).*?</(style|script)>|base64,\S+`)
)

// documents is one of each kind that shows an island.
func documents(t *testing.T, opts ...dst.Option) map[string]*reports.Document {
	ctx, must := t.Context(), oracle.Must[*reports.Document]
	a, many := solve(t, "kalah:pits=2,seeds=3", opts...), solve(t, "fingers:base=3,starts=all", opts...)
	game := oracle.Must(catalog.Open(ctx, "tictactoe"))
	fork := oracle.Must(game.Position(ctx, "", "a1 b2 a2"))
	ahead := oracle.Must(game.LookAhead(ctx, fork, horizon.Options{Depth: 2}, opts...))
	start, timeless := oracle.Must(a.Start()), reports.Options{NoTimings: true}
	return map[string]*reports.Document{
		"report":     must(reports.Report(ctx, a, timeless)),
		"draws":      must(reports.Report(ctx, solve(t, "cruzados", opts...), timeless)),
		"horizon":    must(reports.Report(ctx, ahead, timeless)),
		"summary":    must(reports.Summary(a)),
		"starts":     must(reports.Summary(many)),
		"table":      must(reports.Table(ctx, a, reports.TableOptions{})),
		"bridges":    must(reports.Table(ctx, a, reports.TableOptions{Bridges: true})),
		"diagram":    must(reports.Diagram(ctx, ahead, reports.DiagramOptions{})),
		"round":      must(reports.Diagram(ctx, a, reports.DiagramOptions{Round: 2})),
		"position":   must(reports.Position(start)),
		"values":     must(reports.BoardWithValues(start)),
		"moves":      must(reports.Moves(oracle.Must(a.Moves()))),
		"line":       must(reports.Line(oracle.Must(a.BestLine(0)))),
		"comparison": must(reports.Compare(ctx, []*analysis.Analysis{a, many}, timeless)),
	}
}

func TestPlainLabelsChangeWhatPeopleReadAndNoData(t *testing.T) {
	letters := documents(t)
	for name, plain := range documents(t, dst.WithLabels(dst.PlainLabels)) {
		if !lettered.MatchString(letters[name].String()) {
			t.Errorf("the %s has no label to begin with", name)
		}
		for _, format := range []reports.Format{reports.Text, reports.HTML, reports.LaTeX, reports.SVG, reports.DOT} {
			var out strings.Builder
			if err := plain.Write(&out, format); err != nil && format != reports.SVG && format != reports.DOT {
				t.Fatal(err)
			}
			text := strings.ReplaceAll(unread.ReplaceAllString(out.String(), ""), "[T1]", "") // LaTeX's encoding
			if at := lettered.FindStringIndex(text); at != nil {
				t.Errorf("the %s as %s has a label: %q", name, format, text[max(at[0]-40, 0):at[1]])
			}
		}
		for _, format := range []reports.Format{reports.JSON, reports.CSV} {
			var want strings.Builder
			if letters[name].Write(&want, format) == nil && written(t, plain, format) != want.String() {
				t.Errorf("plain labels change the %s as %s", name, format)
			}
		}
	}
}

// With 1+2 stones White takes one of the two, and wins with the third ply.
func TestPlainLabelsNameTheWinnerOnce(t *testing.T) {
	a := solve(t, "nim:heaps=1+2", dst.WithLabels(dst.PlainLabels))
	mustHold(t, unwrapped(oracle.Must(reports.Table(t.Context(), a, reports.TableOptions{}))),
		"To move Outcome Best move", "1+2 white White White wins in 3 plies b1")
	diagram := oracle.Must(reports.Diagram(t.Context(), a, reports.DiagramOptions{}))
	for _, format := range []reports.Format{reports.SVG, reports.DOT, reports.LaTeX} {
		if n := strings.Count(written(t, diagram, format), "White wins in 3"); n != 1 {
			t.Errorf("the diagram as %s tells the start's outcome %d times", format, n)
		}
	}
	if got := oracle.Must(a.Start()).String(); got != "White, to move, wins in 3 plies" {
		t.Error(got)
	}
}

func TestPlainLabelsRewordADisagreement(t *testing.T) {
	at := oracle.Must(solve(t, "nim:heaps=1+2", dst.WithLabels(dst.PlainLabels)).Start())
	claim := crosscheck.Claim{Solver: "dst", Fault: "the label P4, where the rules give G3"}
	found := crosscheck.Disagreement{Island: at, Claims: []crosscheck.Claim{claim}}
	report := &crosscheck.Report{Disagreements: []crosscheck.Disagreement{found}}
	mustHold(t, unwrapped(oracle.Must(reports.CrossCheck(report))), "by the rules Black wins in 2 plies")
}

func TestTheLegendExplainsIdsAndNumbers(t *testing.T) {
	for style, id := range map[dst.IDStyle]string{
		dst.EnglishIDs: "number and the player to move: W is White",
		dst.SpanishIDs: "number and the player not to move: B is White",
	} {
		a := solve(t, "nim:heaps=2", dst.WithIDs(style))
		d := oracle.Must(reports.Diagram(t.Context(), a, reports.DiagramOptions{}))
		for _, format := range []reports.Format{reports.Text, reports.SVG, reports.DOT, reports.LaTeX} {
			text := strings.Join(strings.Fields(written(t, d, format)), " ")
			mustHold(t, text, id, "one more than the plies", "The number of a T")
		}
	}
}

func TestAReportExplainsItsTermsBeforeItsTables(t *testing.T) {
	text := unwrapped(oracle.Must(reports.Report(t.Context(), solve(t, "cruzados"), reports.Options{})))
	for term, explanation := range map[string]string{
		`\bpl(y|ies)\b`: "ply is", `\bZ\b`: "Z is", `island`: "island is",
	} {
		if first := regexp.MustCompile(term).FindStringIndex(text)[0]; !strings.HasPrefix(text[first:], explanation) {
			t.Errorf("%s is first used in %q", term, text[first-30:first+30])
		}
	}
}
