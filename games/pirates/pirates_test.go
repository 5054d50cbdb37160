package pirates_test

import (
	"context"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/gametest"
	"github.com/crab/crab/games/internal/expect"
	"github.com/crab/crab/games/pirates"
)

func harbour(t *testing.T) *pirates.Game {
	t.Helper()
	text, err := os.ReadFile("testdata/harbour.dot")
	expect.NoError(t, err)
	return gameOf(t, string(text))
}

func gameOf(t *testing.T, text string) *pirates.Game {
	t.Helper()
	m, err := pirates.Read(strings.NewReader(text))
	expect.NoError(t, err)
	game, err := pirates.New(m)
	expect.NoError(t, err)
	return game
}

func TestContract(t *testing.T) {
	gametest.Check(t, harbour(t))
	for _, dot := range []string{
		`digraph { a }`,
		`graph { turn=black; a -- b -- c -- a }`,
		`digraph { a -> b; a -> b [again=true]; b -> a }`,
		`digraph { a [start=both]; "a white" [start=black]; a -> {"a white" "x, y"} }`,
	} {
		t.Run(dot, func(t *testing.T) { gametest.Check(t, gameOf(t, dot)) })
	}
}

func TestPlaythrough(t *testing.T) { gametest.Golden(t, harbour(t), "testdata/playthrough.txt") }

func TestTypedPositionsAndMoves(t *testing.T) {
	expect.Reads(t, harbour(t), []expect.Typed{
		{Moves: "sail peñón", Want: "peñón black"},
		{Moves: "reef harbour", Want: "harbour white"},
		{Position: "reef B", Want: "reef black"},
		{Position: "reef", Want: "reef white"},
		{Position: "atoll", Cause: "no island"},
		{Position: "reef white", Moves: "harbour", Cause: "open only to Black"},
		{Moves: "cave", Cause: "no such bridge"},
	})
}

func TestRefusedMaps(t *testing.T) {
	for cause, m := range map[string]pirates.Map{
		"no islands":      {},
		"empty name":      {Bridges: []pirates.Bridge{{From: "a"}}},
		`no island "b"`:   {Islands: []string{"a"}, Start: "b"},
		"open to neither": {Bridges: []pirates.Bridge{{From: "a", To: "b", Open: 3}}},
	} {
		_, err := pirates.New(m)
		expect.Error(t, err, cause)
	}
}

func TestReadDOTHoweverSaved(t *testing.T) {
	data, err := os.ReadFile("testdata/harbour.dot")
	expect.NoError(t, err)
	text := strings.ReplaceAll(string(data), "\r", "")
	var latin, little, big []byte
	for _, r := range text { // every rune is below 256
		latin, little, big = append(latin, byte(r)), append(little, byte(r), 0), append(big, 0, byte(r))
	}
	want := pirates.Map{
		Title: "Bahía", Start: "harbour", Islands: []string{"harbour", "reef", "peñón", "cave"},
		Results: map[string]games.Result{"cave": games.Draw}, Labels: map[string]string{},
		Bridges: []pirates.Bridge{
			{From: "harbour", To: "reef", Name: "sail"}, {From: "reef", To: "harbour", Open: pirates.BlackOnly},
			{From: "reef", To: "peñón", Again: true}, {From: "peñón", To: "cave"},
		},
	}
	for form, saved := range map[string]string{
		"UTF-8": text, "BOM": "\ufeff" + text, "Windows-1252": string(latin),
		"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"),
		"UTF-16LE": "\xff\xfe" + string(little), "UTF-16BE": "\xfe\xff" + string(big),
		"UTF-16LE, no mark": string(little), "UTF-16BE, no mark": string(big),
	} {
		if got, err := pirates.ReadDOT(strings.NewReader(saved)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", form, got, err)
		}
	}
}

func TestReadDOTSyntax(t *testing.T) {
	for dot, want := range map[string]string{
		`digraph { a -> {b c} -> d }`:                                                  "a>b a>c b>d c>d",
		`digraph { a -> <<i>b</i>> -> .5 }`:                                            "a><i>b</i> <i>b</i>>.5",
		`digraph { edge [player=white] subgraph s {a b} c -> subgraph s [player=""] }`: "c>a c>b",
		"digraph\u00a0{ a\u00a0-> b }":                                                 "a>b",
		`digraph { start=random; a -> b }`:                                             "a>b",
		`digraph { subgraph p { subgraph s {x} } subgraph q { a -> subgraph s {y} } }`: "a>y",
		`digraph { a -> b [key=k]; a -> b [key=k, player=black] }`:                     "a>b:black",
		`digraph { subgraph s {a -> b} edge [player=black] subgraph s {b -> c} }`:      "a>b b>c:black",
		`graph { a -- b }`: "a>b b>a",
		`strict digraph { a -> b; a -> b [player=white] }`:          "a>b:white",
		`digraph { {edge [player=black] a -> b} b -> c }`:           "a>b:black b>c",
		"# x\nDiGraph G { /* y */ a:n -> 1W // z\n }":               "a>1W",
		`digraph { "a\"" + "b" -> -1.5 [color=red, PLAYER=White] }`: `a"b>-1.5:white`,
	} {
		m, err := pirates.ReadDOT(strings.NewReader(dot))
		expect.NoError(t, err)
		var got []string
		for _, b := range m.Bridges {
			got = append(got, b.From+">"+b.To+[...]string{"", ":white", ":black"}[b.Open])
		}
		expect.Equal(t, dot, strings.Join(got, " "), want)
	}
}

// The right text is what dot -Tsvg shows.
func TestLabelsAreShownAsGraphvizShowsThem(t *testing.T) {
	const dot = `digraph { a -> b [label="x &lt; y &amp &#65; &foo; &notit; &amp;lt;"] }`
	m, err := pirates.ReadDOT(strings.NewReader(dot))
	expect.NoError(t, err)
	expect.Equal(t, "the move", m.Bridges[0].Name, "x < y &amp A &foo; &notit; &lt;")
}

func TestReadDOTErrors(t *testing.T) {
	for dot, cause := range map[string]string{
		"":                                         `line 1, column 1: expected "digraph" or "graph"`,
		"digraph {\r\n ñ -> b [player=red] }":      `line 2, column 17: player is "red"`,
		"digraph {\na [result=won] }":              `line 2, column 11: result is "won"`,
		"digraph {\na -> b [again=2] }":            `line 2, column 15: again is "2"`,
		"digraph {\nturn=red }":                    `line 2, column 6: turn is "red"`,
		"digraph {\nstart=z; a }":                  `line 2, column 7: the start "z"`,
		"digraph {\na -> b [result=draw] }":        "line 2, column 16: result is set on a bridge",
		"digraph {\na [player=white] }":            "line 2, column 11: player is set on an island",
		"digraph {\nplayer=black; a -> b }":        "line 2, column 8: player is set on the graph",
		"digraph { subgraph {\nresult=draw; a } }": "line 2, column 8: result is set on the graph",
		"digraph {\na [turn=black] }":              "line 2, column 9: turn is set on an island",
		"digraph {\na -> b [turn=black] }":         "line 2, column 14: turn is set on a bridge",
		"digraph {\nstart=7; 1 -> 2 }":             `line 2, column 7: the start "7"`,
		"digraph {\na -- b }":                      "line 2, column 3: a digraph joins",
		"digraph {\na-b }":                         "line 2, column 2: unexpected",
		"digraph {\na -> “b” }":                    "line 2, column 6: a curly quote",
		"digraph {\n\"a }":                         "line 2, column 1: the file ends inside the string",
		"digraph {\n/* a }":                        "line 2, column 1: the file ends inside the comment",
		"digraph {\na -> b":                        `line 2, column 7: expected "}"`,
		"digraph {a}\ndigraph {b}":                 "line 2, column 1: expected the end",
		"digraph " + strings.Repeat("{", 2000):     "nested deeper",
		"PK\x03\x04":                               "zip archive",
		"digraph { a -> b \x00 }":                  "not a text file",
	} {
		_, err := pirates.ReadDOT(strings.NewReader(dot))
		expect.Error(t, err, cause)
	}
}

func Example() {
	m, err := pirates.ReadDOT(strings.NewReader(`digraph { a -> b -> a; b -> t }`))
	if err != nil {
		panic(err)
	}
	game, err := pirates.New(m)
	if err != nil {
		panic(err)
	}
	solution, err := dst.Solve(context.Background(), game)
	if err != nil {
		panic(err)
	}
	fmt.Println(solution.Verdict())
	// Output: Black wins in 2 plies
}
