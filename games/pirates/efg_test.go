package pirates_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crab/crab/games/gametest"
	"github.com/crab/crab/games/internal/expect"
	"github.com/crab/crab/games/pirates"
)

const prologue = `EFG 2 R "A \"small\" tree" { "Red" "Blue" } "a comment"` + "\n"

// In twice, Player 2 opens, and may move again.
const twice = `p "" 2 1 "" { "go on" "" } 0
p "x" 2 2 { "l" "l" } 0
t "X" 1 "" { -1, 1 }
t "n1" 2 { 1 -1 }
t "end" 2`

var trees = map[string]string{
	twice: "n1_: n1_>x#2:black+(go on) x#2>X#3:black(l)=black x#2>n1:black(l)=white n1_>end:black=white",
	// 0.1 + 0.2 is not 0.3 in floating point, and 010 is not octal.
	`p "a" 1 1 "" {"m"} 1 "" {.1, 0} t "b" 2 "" {2e-1, 3/010}`:                 "a: a>b:white(m)=draw",
	`p "a" 1 1 "" {"m" "n"} 1 "" {-9 9} t "b" 2 "" {1 -1} t "c" 0`:             "a: a>b:white(m)=black a>c:white(n)=black",
	`p "a" 1 7 "" {"m" "n"} 0 t "b" 1 "" {1/2 1/2} t "c" 2 "" {+1.000000 0.0}`: "a: a>b:white(m)=draw a>c:white(n)=white",
}

func TestReadEFG(t *testing.T) {
	for tree, want := range trees {
		m, err := pirates.Read(strings.NewReader(prologue + tree))
		expect.NoError(t, err)
		expect.Equal(t, tree, sketch(m), want)
		expect.Equal(t, "title", m.Title, `A "small" tree`)
		gametest.Check(t, gameOf(t, prologue+tree))
	}
}

func TestTreeIsSolvedAndTyped(t *testing.T) {
	game := gameOf(t, prologue+twice)
	expect.Equal(t, "verdict", fmt.Sprint(expect.Solved(t, game).Verdict()), "Black wins in 2 plies")
	expect.Reads(t, game, []expect.Typed{
		{Moves: "go on X#3", Want: "X#3 white"},
		{Position: "end", Want: "end white"},
		{Position: "x#2", Moves: "n1", Want: "n1 white"},
		{Position: "x#2 white", Cause: "Black's turn"},
	})
}

func TestDeepTree(t *testing.T) {
	const depth = 20_001
	var tree strings.Builder
	for i := range depth {
		fmt.Fprintf(&tree, "p \"\" %d %d \"\" {\"\"} 0\n", i%2+1, i+1)
	}
	game := gameOf(t, prologue+tree.String()+`t "" 1 "" {1 -1}`)
	expect.Equal(t, "verdict", strings.ReplaceAll(fmt.Sprint(expect.Solved(t, game).Verdict()), ",", ""), "White wins in 20001 plies")
}

func TestReadEFGErrors(t *testing.T) {
	const fork = prologue + `p "" 1 1 "" {"a" "b"} 0` + "\n"
	for text, cause := range map[string]string{
		`EFG 2 R "" {"a" "b" "c"}`:                   "line 1, column 12: the game has 3 players",
		`NFG 1 R "" {"a" "b"}`:                       "strategic form",
		fork + `c "" 1 "" {"a" 1} 0`:                 "line 3, column 1: this is a chance node",
		fork + `p "" 1 1 0`:                          "line 3, column 1: player 1 cannot tell this node from the one on line 2",
		fork + `p "" 3 1 "" {"a"} 0`:                 "line 3, column 6: the player is 3",
		fork + `p "" 2 1 "" {} 0`:                    "no actions",
		fork + "t \"\" 0\nt \"\" 1 \"\" {1 1/2}":     "line 4, column 1: the payoffs add up to 3/2 here and to 0 on line 3",
		fork + "t \"\" 1 \"\" {1 0}\nt \"\" 1 {0 1}": "line 4, column 6: outcome 1 has other payoffs on line 3",
		fork + `t "" 4`:                              "outcome 4 has no payoffs",
		fork + `t "" 1 "" {1/0 1}`:                   "line 3, column 12: expected a payoff",
		fork + `t "" 1 "" {1e999999999 1}`:           "expected a payoff",
		fork + `t "" 1 "" {0,5 0,5}`:                 "two players' payoffs",
		fork + `t "" 0`:                              "expected a node, which begins with p or t, but found the end of the file",
		fork + `t "" 0 t "" 0 t "" 0`:                "line 3, column 15: expected the end of the file",
		fork + `t "no end`:                           "line 3, column 3: the file ends inside the string",
	} {
		_, err := pirates.ReadEFG(strings.NewReader(text))
		expect.Error(t, err, cause)
	}
}

func TestUnequalWinsAreNoted(t *testing.T) {
	m, err := pirates.ReadEFG(strings.NewReader(prologue + `p "" 1 1 "" {"a" "b"} 0 t "" 1 {1 -1} t "" 2 {2 -2}`))
	expect.NoError(t, err)
	expect.Equal(t, "warnings", strings.Join(m.Warnings, "\n"), "line 2, column 39: some wins pay more than others, but only who gets the greater payoff counts")
}
