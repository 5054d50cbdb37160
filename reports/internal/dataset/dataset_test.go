package dataset

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/dst/horizon"
	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/internal/render/formats"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/reports/internal/query"
)

func wantWritten(t *testing.T, records *formats.Records, format string, lines ...string) {
	t.Helper()
	var out strings.Builder
	content := formats.Content{Records: records}
	if err := content.Write(t.Context(), &out, format); err != nil {
		t.Fatal(err)
	}
	if want := strings.Join(lines, "\n") + "\n"; out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}

// White's one move leaves Black with none.
func TestTableAndMoves(t *testing.T) {
	s := oracle.Must(dst.Solve(t.Context(), oracle.Edges("s t"))).Untyped()
	wantWritten(t, Table(&query.Selection{Solution: s}), "csv",
		"id,position,turn,label,result,plies,best,depth,moves,z,score,endless",
		"1W,s white,white,P2,white,1,t,0,1,,,false",
		"2B,t black,black,G1,white,0,,1,0,,,false")
	wantWritten(t, Table(oracle.Must(query.Select(s, query.Options{Bridges: true}))), "json",
		"[", `{"from":"1W","to":"2B","move":"t","label":"G1","again":false,"best":true}`, "]")
	wantWritten(t, Moves(oracle.Must(s.Moves())), "csv",
		"move,position,turn,label,result,plies,value,again,best,endless",
		"t,t black,black,G1,white,0,G1,false,true,false")
}

func TestOnlyAHorizonHasTheColumnWithin(t *testing.T) {
	s := oracle.Must(horizon.Solve(t.Context(), oracle.Edges("s t", "t u"), horizon.Options{Depth: 1})).Untyped()
	none := oracle.Must(query.Select(s, query.Options{Labels: []string{"P"}}))
	wantWritten(t, Table(none), "csv", "id,position,turn,label,result,plies,best,depth,moves,z,score,endless,within")
	wantWritten(t, Moves(oracle.Must(s.Moves())), "csv",
		"move,position,turn,label,result,plies,value,again,best,endless,within",
		"t,t black,black,T?,unknown,,T?,false,true,false,false")
}

func TestSolversHaveFixedSecondsAndNoReason(t *testing.T) {
	row := crosscheck.Row{Name: "x", Status: crosscheck.Incomplete, Nodes: 7, Time: time.Second / 4, Stopped: "why"}
	wantWritten(t, Check(&crosscheck.Report{Solvers: []crosscheck.Row{row}}), "csv",
		"name,status,result,answered,disagreements,nodes,seconds,bytes", "x,incomplete,unknown,0,0,7,0.250000,0")
}

func TestOptionsShareACell(t *testing.T) {
	game := Game{Name: "g", Options: options{{Name: "a", Default: "1"}, {Name: "b", Default: "2"}}}
	wantWritten(t, formats.List([]Game{game}, nil), "csv", "name,title,rules,start,options", `g,,,,"a=1,b=2"`)
}

func TestCellsAreNumberedWithinTheirGraph(t *testing.T) {
	if got := cellNumbers(rules.Graph{Cells: 0b1011010}, 0b1001000); !slices.Equal(got, []int{1, 3}) {
		t.Errorf("got %v", got)
	}
}
