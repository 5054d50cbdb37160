package pirates_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/internal/testutil/expect"
)

// sketch writes the start, then each bridge as from>to:player+again(move)=result.
func sketch(m pirates.Map) string {
	parts := []string{m.Start + ":"}
	for _, b := range m.Bridges {
		part := b.From + ">" + b.To + [...]string{"", ":white", ":black"}[b.Open]
		if b.Again {
			part += "+"
		}
		if b.Name != "" {
			part += "(" + b.Name + ")"
		}
		if result := m.Results[b.To]; result != games.Ongoing {
			part += "=" + result.String()
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

var tables = map[string]string{
	"a,b\nb,a,black\nb,c,,draw":                                             "a: a>b b>a:black b>c=draw",
	"My map\n\nResult;TO;From;Again;Move\nwhite;b;old a;TRUE;row":           "old a: old a>b+(row)=white",
	"Map of May\nSource Target\na b\nSource Target\nb a":                    "a: a>b b>a",
	",from_node,to_node,player\n0,1,2,NA\n1,2,3,w":                          "1: 1>2 2>3:white",
	"# from to result\na b white":                                           "a: a>b=white",
	",a,b\n,b,c":                                                            "a: a>b b>c",
	"b\na,b\nb,c\nc,,,draw":                                                 "b: a>b b>c=draw",
	"a -> b\nb -> w":                                                        "a: a>b b>w",
	"a b {}\nb c {}":                                                        "a: a>b b>c",
	"a,source\nsource,target":                                               "a: a>source source>target",
	"graph,digraph\ndigraph,graph":                                          "graph: graph>digraph digraph>graph",
	"from,to,move\na,b,'=x":                                                 "a: a>b(=x)",
	"from\tto\n++++\t--++\n--++\t----":                                      "++++: ++++>--++ --++>----",
	"+---+ +----\n+---- -----\n----- -":                                     "+---+: +---+>+---- +---->----- ----->-",
	"| from | to |\n|------|-----|\n| ----- | x---- |":                      "-----: ----->x----",
	"from\tto\tmove\n----\t--\t----\na\tb\t--":                              "a: a>b(--)",
	"----- ----\n---- ---\n--- --\n-- -":                                    "-----: ----->---- ---->--- --->-- -->-",
	"|from|to|\n|---|---|\n|+++|---|":                                       "+++: +++>---",
	"+------+----+\n| from | to |\n+======+====+\n| a | b |\n+------+----+": "a: a>b",
	"==== ==\nfrom to\n==== ==\na b\n==== ==":                               "a: a>b",
	"from,to\nstart,Room # 1\nstart,Room # 2":                               "start: start>Room # 1 start>Room # 2",
	"a,b # the way in\nb,a,white # 2":                                       "a: a>b b>a:white",
	"from,to,move\na,b,Plan # A\na,b,Plan # B":                              "a: a>b(Plan # A) a>b(Plan # B)",
	"a,b\n#a,b\n# b,a":                                                      "a: a>b",
	"// DOT\nstrict digraph x { start=a; a -> b }":                          "a: a>b",
}

func TestReadTable(t *testing.T) {
	for text, want := range tables {
		m, err := pirates.Read(strings.NewReader(text))
		expect.NoError(t, err)
		expect.Equal(t, text, sketch(m), want)
		expect.Equal(t, text, strings.Join(m.Warnings, "\n"), "")
	}
}

func TestReadTableErrors(t *testing.T) {
	for text, cause := range map[string]string{
		"# nothing":                   "no rows",
		"a,b\nb,c,red":                `line 2: player is "red"`,
		"from,to,result\na,b,won":     `line 2: result is "won"`,
		"a,b,,draw\nb,a\nc,b,,white":  `line 3: line 1 gave the island "b" another result`,
		"from,to\na,b, the second":    `line 2: "the second" is beyond the last column`,
		"from,to,Source\na,b,c":       `line 1: the columns "from" and "Source" mean the same`,
		"from,to,player\na,,white":    "line 2: the bridge lacks one of its ends",
		"from,to,player\n,,white":     "line 2: this row names no island",
		"#REF!,b\nb,c":                "line 1: a spreadsheet's error",
		"a,\nb,":                      "no row has two islands",
		"a -- b":                      `line 1: "--" is not read as an arrow`,
		"a->b\nb->c":                  "no row has two islands",
		"from,to\na,b\nb,\"c\n\nc,d,": "line 3, column 3: the file ends inside the string",
	} {
		_, err := pirates.ReadTable(strings.NewReader(text))
		expect.Error(t, err, cause)
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string][]string{
		"My map\na,b":                               {`line 1: "My map" is taken for a title`},
		"start,b\nfrom,to\na,b":                     {"line 1: this row names an island, but is skipped"},
		"source,target\ntarget,b":                   {"line 1: this row is taken for the header"},
		"from,to,plyer\na,b,black":                  {`line 1: ignoring the column "plyer"`},
		"a,b\nb,c\nc;d":                             {`line 3: "c;d" is read as one island`, "1 island cannot"},
		"a,#2\n#2,b":                                {`line 2: this row is taken for a comment; if "#2"`},
		"#1,a\na,b":                                 {`line 1: this row is taken for a comment`},
		"a,#x\n#x,b\n#a,c":                          {`line 2: this row is taken for a comment`},
		"from to\n----- ----\n---- --\n-- -":        {"line 2: this row is read as data"},
		"from,to\n#red,#blue\n#blue,end\nx,y":       {`line 2: this row is taken for a comment; if "#red"`},
		"a,end # 1\na,b\nb,end # 2":                 {`line 1: "end # 1" is read as one name`},
		"a,b # the end":                             {`line 1: "b # the end" is read as "b" and a comment`},
		"a,Room # 1":                                {`line 1: "Room # 1" is read as one name`},
		"a,b # 1\nb,c # 2":                          {`line 1: "b # 1" is read as "b" and a comment`},
		"a,Room # north\na,Room # south":            {`line 1: "Room # north" is read as one name`},
		"a\tb\nb\t# 1":                              {`line 2: "# 1" is taken for a comment`},
		"#.#,..#\n..#,...":                          {`line 1: this row is taken for a comment; if "#.#"`},
		"a b\nb c\n---- ---\n--- -----\nc d":        {"line 4: this row is taken for a ruled line"},
		"a,b\nb,c\nfrom,to\nx,y":                    {"line 1: this row names an island, but is skipped"},
		"digraph { subgraph { start=b }\na -> b }":  {"line 1, column 28: start is set on a subgraph"},
		"digraph { a -> b; {b} [result=draw] }":     {"result after a subgraph is ignored"},
		"digraph { start=42; a -> b }":              {"the seed of a layout"},
		"digraph { a\u00a0-> b }":                   {"the no-break space"},
		"strict digraph { a -> b; a -> b [key=k] }": {"so this one is ignored"},
		"a,b,,draw\nb,c":                            {`bridges out of "b"`, `"a": "c"`},
		"a,b\nb,c,white":                            {`"a": "c"`},
		"a,Old Reef\na,oldreef":                     {`"oldreef" and "Old Reef"`},
		"a,\u00f1\na,n\u0303":                       {"differ only"},
		"digraph { a -> b [layer=x, style=y] }":     nil,
		"Von,Nach\na,b": {
			"line 1: play starts with this row", `2 islands cannot be reached from the start, "Von": "a", "b"`,
		},
		"digraph {\n\u00a0\u00a0a -> b\n\u00a0 b -> c }": {
			"line 2, column 1: the no-break spaces that begin this line",
		},
		"digraph {\na -> b [palyer=black] }": {
			`line 2, column 9: ignoring "palyer" (did you mean player?)`,
		},
		"digraph { Trun=black; a [results=b] }": {
			`"Trun" (did you mean turn?), "results" (did you mean result?)`,
		},
	} {
		m, err := pirates.Read(strings.NewReader(text))
		expect.NoError(t, err)
		game, err := pirates.New(m)
		expect.NoError(t, err)
		got := append(m.Warnings, game.Warnings()...)
		if len(got) != len(want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
			continue
		}
		for i := range got {
			expect.Error(t, errors.New(got[i]), want[i])
		}
	}
}
