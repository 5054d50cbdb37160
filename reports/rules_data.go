package reports

import (
	"math/bits"
	"strconv"
	"strings"

	"github.com/crab/crab/dst/rules"
)

type policyRecord struct {
	Position string   `json:"position"`
	Rule     int      `json:"rule"`
	Moves    []string `json:"moves"`
}

func (r policyRecord) cells() []string {
	return []string{r.Position, strconv.Itoa(r.Rule), strings.Join(r.Moves, " ")}
}

func namesInOrder(moves []move) []string {
	names := []string{}
	for _, m := range moves {
		names = append(names, m.Name())
	}
	return names
}

func wayNames(way *rules.Way) []string {
	if way == nil {
		return nil
	}
	return namesInOrder(way.Moves)
}

type studyRecord struct {
	Title string       `json:"title"`
	Rules []ruleRecord `json:"rules"`
	// NeverLoses is null if there was no check.
	NeverLoses     *bool        `json:"never_loses"`
	Counterexample []string     `json:"counterexample"`
	Loser          string       `json:"loser,omitempty"`
	Sides          []sideRecord `json:"sides,omitempty"`
	AnyMove        *tallyRecord `json:"any_move,omitempty"`
	Symmetry       bool         `json:"symmetry"`
	Stopped        string       `json:"stopped,omitempty"`
	Unrepaired     string       `json:"unrepaired,omitempty"`
}

type sideRecord struct {
	Side           string   `json:"side"`
	Positions      int64    `json:"positions"`
	Blunders       int64    `json:"blunders"`
	NeverLoses     bool     `json:"never_loses"`
	Counterexample []string `json:"counterexample"`
}

type tallyRecord struct {
	Applies  int64 `json:"applies"`
	Keeps    int64 `json:"keeps"`
	Blunders int64 `json:"blunders"`
}

type ruleRecord struct {
	Number   int           `json:"number"`
	Name     string        `json:"name"`
	Role     string        `json:"role"`
	Repair   bool          `json:"repair"`
	Sentence string        `json:"sentence"`
	Input    graphRecord   `json:"input"`
	Action   []int         `json:"action"`
	Output   graphRecord   `json:"output"`
	Unless   []graphRecord `json:"unless"`
	*tallyRecord
}

func (r ruleRecord) cells() []string {
	cells := []string{strconv.Itoa(r.Number), r.Name, r.Role, r.Sentence}
	if r.tallyRecord == nil {
		return append(cells, "", "", "")
	}
	return append(cells, decimal(r.Applies), decimal(r.Keeps), decimal(r.Blunders))
}

// graphRecord numbers a graph's cells from 0.
type graphRecord struct {
	Lines    [][]int `json:"lines"`
	You      []int   `json:"you"`
	Opponent []int   `json:"opponent"`
}

func cellNumbers(g rules.Graph, set uint64) []int {
	numbers := []int{}
	for ; set != 0; set &= set - 1 {
		numbers = append(numbers, bits.OnesCount64(g.Cells&(set&-set-1)))
	}
	return numbers
}

func graphRecordOf(g rules.Graph, you rules.Role) graphRecord {
	r := graphRecord{You: cellNumbers(g, g.Signs[you]), Opponent: cellNumbers(g, g.Signs[1-you])}
	for _, line := range g.Lines {
		r.Lines = append(r.Lines, cellNumbers(g, line))
	}
	return r
}

func studyRecordOf(study *rules.Study) studyRecord {
	tally := func(number int) *tallyRecord {
		if !study.Checked() {
			return nil
		}
		t := study.Tally(number)
		return &tallyRecord{t.Applies(), t.Keeps, t.Blunders}
	}
	r := studyRecord{Title: study.Title, AnyMove: tally(0), Symmetry: study.Classes, Stopped: study.Stopped}
	for i, rule := range study.Rules {
		guards := []graphRecord{}
		for _, guard := range rule.Unless {
			guards = append(guards, graphRecordOf(guard, rule.Role))
		}
		r.Rules = append(r.Rules, ruleRecord{
			i + 1, rule.Name, rule.Role.String(), rule.Repair, rule.String(), graphRecordOf(rule.Input, rule.Role),
			cellNumbers(rule.Input, rule.Actions), graphRecordOf(rule.Output(), rule.Role), guards, tally(i + 1),
		})
	}
	if study.Unrepaired != nil {
		r.Unrepaired = study.Unrepaired.Error()
	}
	if !study.Checked() {
		return r
	}
	r.NeverLoses = new(study.NeverLoses())
	if loser := study.Loser(); loser != nil {
		r.Counterexample, r.Loser = wayNames(loser.Loss), loser.Side.String()
	}
	for _, g := range study.Grades {
		r.Sides = append(r.Sides, sideRecord{g.Side.String(), g.Positions, g.Blunders.Count, g.Loss == nil, wayNames(g.Loss)})
	}
	return r
}
