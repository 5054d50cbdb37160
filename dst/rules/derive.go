// Package rules is the Backward Algorithm: it derives rules of play for a game
// of lines, as patterns on abstract graphs, and then tests them.
//
// [Derive] makes the rules, and a [Player] follows them. [Check] plays any
// [Strategy] of any game against every opponent, and marks it with the DST.
// [Examine] does all of that, and can repair a list that loses.
package rules

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/combin"
)

// The derivation works back from the win, one round of attacks and defences at
// a time. No attack's input contains that of an earlier round, and all fit on the
// board. It looks at no position, so its cost depends on the length and number of
// the lines and not on the size of the game. Each round adds a line to the
// patterns, and so there are at most maxLines rounds.

// The limits on a rule.
const (
	// maxLines is the most lines in a pattern.
	maxLines = 4
	// maxGuards is the most patterns in a guard.
	maxGuards = 2
)

// DefaultMaxRules is the most rules in a list, unless a call says otherwise.
const DefaultMaxRules = 40

// List is rules in order. A player applies the first that matches, else any move.
type List struct {
	Rules []Rule
	// Stopped says which limit cut the derivation short. It is empty if that
	// ended because no new input appeared.
	Stopped string
}

// action is the game's one action: the attacker's sign goes into a cell. Its
// preventive action puts the defender's sign into the same cell first.
var action = Graph{Cells: 1, Signs: [2]uint64{Attack: 1}}

// Derive works back from the win pattern, to at most maxRules rules, or
// [DefaultMaxRules] if that is 0. It does not solve the game.
//
// An attack's input is its output less the action. Its defence shares that
// input, and takes the action's cell first. The next attack's output is the sum
// of a defence's input and the threat to win, which the defender must answer.
func Derive[B comparable](ctx context.Context, game games.Game[B], maxRules int) (*List, error) {
	board, err := BoardOf(game)
	if err != nil {
		return nil, err
	}
	return derive(ctx, board, maxRules)
}

func derive(ctx context.Context, board Graph, maxRules int) (*List, error) {
	if maxRules < 0 {
		return nil, fmt.Errorf("a list cannot have %d rules", maxRules)
	}
	maxRules = cmp.Or(maxRules, DefaultMaxRules)
	list := &List{}
	meter := progress.Start(ctx, "deriving rules", 0)
	line := board.part(board.Lines[0])
	outputs := []Graph{line.with(line.Cells, Attack)}
	for round := 0; len(outputs) > 0; round++ {
		attacks := list.attacks(outputs, board, round)
		if len(attacks) > 0 && len(attacks[0].Input.Lines) > maxLines {
			list.Stopped = fmt.Sprintf("the next patterns have more than %d lines", maxLines)
			break
		}
		defences := defencesOf(attacks, round)
		list.Rules = slices.Concat(list.Rules, attacks, defences)
		if len(list.Rules) > maxRules {
			list.Rules = list.Rules[:maxRules]
			list.Stopped = budgetRanOut(maxRules)
			break
		}
		outputs = nil
		threat := list.Rules[0].Input
		for _, defence := range defences {
			if err := meter.Update(int64(len(list.Rules))); err != nil {
				return nil, err
			}
			for sum := range overlaps(defence.Input, threat) {
				if doubleAttack(defence.Input, sum) {
					outputs = addNew(outputs, sum)
				}
			}
		}
	}
	return list, nil
}

func budgetRanOut(maxRules int) string {
	return "the budget of " + words.Count(maxRules, "rule", "rules") + " ran out"
}

// doubleAttack reports whether a sum adds a threat that meets each line of the
// first term, and whose forced answer leaves that term as it was.
func doubleAttack(first, sum Graph) bool {
	if len(sum.Lines) == len(first.Lines) {
		return false
	}
	threat := sum.Lines[len(first.Lines)]
	missesThreat := func(line uint64) bool { return line&threat == 0 }
	return threat&first.Empty() == 0 && !slices.ContainsFunc(first.Lines, missesThreat)
}

// attacks takes the action off each output that the board allows. An input is
// new unless it holds that of an earlier rule, which would be played instead.
func (l *List) attacks(outputs []Graph, board Graph, round int) (attacks []Rule) {
	var inputs []Graph
	for _, output := range outputs {
		for _, input := range Difference(output, action) {
			covered := slices.ContainsFunc(l.Rules, func(r Rule) bool { return input.Contains(r.Input) })
			if !covered && board.allows(input) {
				inputs = addNew(inputs, input)
			}
		}
	}
	for _, input := range inputs {
		rule := Rule{Name: namesOf(round)[Attack], Role: Attack, Input: input}
		for cell := range combin.Members(input.Empty()) {
			if hasIsomorph(outputs, input.with(cell, Attack)) {
				rule.Actions |= cell
			}
		}
		attacks = append(attacks, rule)
	}
	return attacks
}

// defencesOf applies the preventive action. That takes one cell, so an attack
// with a choice of cells has no defence.
func defencesOf(attacks []Rule, round int) (defences []Rule) {
	for _, rule := range attacks {
		if size(rule.Actions) == 1 {
			rule.Name, rule.Role = namesOf(round)[Defend], Defend
			defences = append(defences, rule)
		}
	}
	return defences
}

// namesOf names the attack and the defence that are so many rounds from the win.
func namesOf(round int) [2]string {
	switch round {
	case 0:
		return [2]string{"win", "block"}
	case 1:
		return [2]string{"fork", "block the fork"}
	case 2:
		return [2]string{"force a fork", "block the forced fork"}
	}
	threats := fmt.Sprint(round-1, " threats")
	return [2]string{"force a fork with " + threats, "block the " + threats}
}
