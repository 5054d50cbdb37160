package dataset

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/internal/gamekit/combin"
	"github.com/crab/crab/internal/render/formats"
	"github.com/crab/crab/reports/internal/phrase"
)

type policy struct {
	Position string   `json:"position"`
	Rule     int      `json:"rule"`
	Moves    []string `json:"moves"`
}

// Policy streams the rule and its open moves at every unfinished position.
func Policy(study *rules.Study) *formats.Records {
	choices := func(context.Context) iter.Seq2[rules.Choice, error] { return study.Policy() }
	return formats.Stream(choices, func(c rules.Choice) (policy, error) {
		return policy{c.Island.Name(), c.Rule, phrase.Names(c.Moves.InGameOrder())}, nil
	})
}

func wayNames(way *rules.Way) []string {
	if way == nil {
		return nil
	}
	return phrase.Names(way.Moves)
}

type ruleList struct {
	Title string    `json:"title"`
	Rules []ruleRow `json:"rules"`
	// NeverLoses is null if there was no check.
	NeverLoses     *bool    `json:"never_loses"`
	Counterexample []string `json:"counterexample"`
	Loser          string   `json:"loser,omitempty"`
	Sides          []side   `json:"sides,omitempty"`
	AnyMove        *tally   `json:"any_move,omitempty"`
	Symmetry       bool     `json:"symmetry"`
	Stopped        string   `json:"stopped,omitempty"`
	Unrepaired     string   `json:"unrepaired,omitempty"`
}

type side struct {
	Side           string   `json:"side"`
	Positions      int64    `json:"positions"`
	Blunders       int64    `json:"blunders"`
	NeverLoses     bool     `json:"never_loses"`
	Counterexample []string `json:"counterexample"`
}

type tally struct {
	Applies  int64 `json:"applies"`
	Keeps    int64 `json:"keeps"`
	Blunders int64 `json:"blunders"`
}

// tallyOf is nil if there was no check.
func tallyOf(study *rules.Study, number int) *tally {
	if !study.Checked() {
		return nil
	}
	t := study.Tally(number)
	return &tally{t.Applies(), t.Keeps, t.Blunders}
}

type ruleRow struct {
	Number   int     `json:"number"`
	Name     string  `json:"name"`
	Role     string  `json:"role"`
	Repair   bool    `json:"repair" csv:"-"`
	Sentence string  `json:"sentence"`
	Input    graph   `json:"input" csv:"-"`
	Action   []int   `json:"action" csv:"-"`
	Output   graph   `json:"output" csv:"-"`
	Unless   []graph `json:"unless" csv:"-"`
	*tally
}

// graph numbers its cells from 0.
type graph struct {
	Lines    [][]int `json:"lines"`
	You      []int   `json:"you"`
	Opponent []int   `json:"opponent"`
}

// cellNumbers gives each cell of the set its place among the graph's cells.
func cellNumbers(g rules.Graph, set uint64) []int {
	numbers := []int{}
	for cell := range combin.Members(set) {
		lower := cell - 1
		numbers = append(numbers, bits.OnesCount64(g.Cells&lower))
	}
	return numbers
}

func graphOf(g rules.Graph, you rules.Role) graph {
	r := graph{You: cellNumbers(g, g.Signs[you]), Opponent: cellNumbers(g, g.Signs[1-you])}
	for _, line := range g.Lines {
		r.Lines = append(r.Lines, cellNumbers(g, line))
	}
	return r
}

// Study is one object as JSON, and its rules as CSV.
func Study(study *rules.Study) *formats.Records {
	r := ruleList{Title: study.Title, AnyMove: tallyOf(study, 0), Symmetry: study.Classes, Stopped: study.Stopped}
	for i, rule := range study.Rules {
		guards := []graph{}
		for _, guard := range rule.Unless {
			guards = append(guards, graphOf(guard, rule.Role))
		}
		r.Rules = append(r.Rules, ruleRow{
			Number: i + 1, Name: rule.Name, Role: rule.Role.String(), Repair: rule.Repair, Sentence: rule.String(),
			Input: graphOf(rule.Input, rule.Role), Action: cellNumbers(rule.Input, rule.Actions),
			Output: graphOf(rule.Output(), rule.Role), Unless: guards, tally: tallyOf(study, i+1),
		})
	}
	if study.Unrepaired != nil {
		r.Unrepaired = study.Unrepaired.Error()
	}
	if study.Checked() {
		r.NeverLoses = new(study.NeverLoses())
		if loser := study.Loser(); loser != nil {
			r.Loser = loser.Side.String()
			r.Counterexample = wayNames(loser.Loss)
		}
		for _, g := range study.Grades {
			r.Sides = append(r.Sides, side{
				Side: g.Side.String(), Positions: g.Positions, Blunders: g.Blunders.Count,
				NeverLoses: g.Loss == nil, Counterexample: wayNames(g.Loss),
			})
		}
	}
	return formats.List(r.Rules, r)
}

type grade struct {
	Title          string     `json:"title"`
	Side           string     `json:"side"`
	Perfect        bool       `json:"perfect"`
	Positions      int64      `json:"positions"`
	BlunderCount   int64      `json:"blunder_count"`
	GapCount       int64      `json:"gap_count"`
	UnreachedCount int64      `json:"unreached_count"`
	Refutation     []string   `json:"refutation"`
	Flaw           rules.Flaw `json:"flaw,omitempty"`
	From           string     `json:"from,omitempty"`
	Loop           []string   `json:"loop"`
	Blunders       []Fault    `json:"blunders"`
	Gaps           []Fault    `json:"gaps"`
	Unreached      []Fault    `json:"unreached"`
}

// Fault is a row of a strategy's grade.
type Fault struct {
	Kind     string   `json:"kind"`
	Position string   `json:"position"`
	Line     *int     `json:"line"`
	Result   string   `json:"result"`
	Wrong    []string `json:"wrong"`
	Right    []string `json:"right"`
	Way      []string `json:"way"`
}

// FaultOf leaves Kind empty.
func FaultOf(f rules.Fault) Fault {
	r := Fault{
		Position: f.Island.Name(), Result: phrase.Result(f.Island.Verdict.Result),
		Wrong: phrase.Names(f.Wrong), Right: phrase.Names(f.Right), Way: wayNames(f.Way),
	}
	if f.Rule != 0 {
		r.Line = &f.Rule
	}
	return r
}

func faultRows(kind string, faults rules.Faults) []Fault {
	rows := make([]Fault, len(faults.First))
	for i, f := range faults.First {
		rows[i] = FaultOf(f)
		rows[i].Kind = kind
	}
	return rows
}

// Grade is one object as JSON, and its faults as CSV.
func Grade(g *rules.Grade) *formats.Records {
	refutation := g.Refutation()
	r := grade{
		Title: g.Title, Side: g.Side.String(), Perfect: refutation == nil,
		Positions: g.Positions, Loop: wayNames(g.Loop),
		BlunderCount: g.Blunders.Count, Blunders: faultRows("blunder", g.Blunders),
		GapCount: g.Gaps.Count, Gaps: faultRows("gap", g.Gaps),
		UnreachedCount: g.Unreached.Count, Unreached: faultRows("unreached", g.Unreached),
	}
	if refutation != nil {
		r.Flaw = refutation.Flaw
		r.From = refutation.Start.Name()
		r.Refutation = phrase.Names(refutation.Moves)
	}
	return formats.List(slices.Concat(r.Blunders, r.Gaps, r.Unreached), r)
}
