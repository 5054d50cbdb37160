package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/gamekit/combin"
)

// LineGame is a game in which the players take turns to mark any empty cell,
// and the first to fill a line wins. A set of cells has one bit for each.
type LineGame[B comparable] interface {
	games.Game[B]
	// Lines lists the sets of cells that win, all of one size. Its error says
	// why this game, with its options, is not won so.
	Lines() ([]uint64, error)
	// Marks gives the cells of White and of Black.
	Marks(board B) [2]uint64
}

// ErrNoLines is wrapped by the refusal of a game that is no [LineGame].
var ErrNoLines = errors.New("the Backward Algorithm needs a game that is won by filling a line of freely chosen cells, such as tictactoe or mnk")

// BoardOf is the graph of a game's empty board.
func BoardOf[B comparable](game games.Game[B]) (_ Graph, err error) {
	defer adapter.Catch(&err)
	lined, ok := game.(LineGame[B])
	if !ok {
		return Graph{}, ErrNoLines
	}
	lines, err := lined.Lines()
	switch {
	case err != nil:
		return Graph{}, fmt.Errorf("%w; %w", ErrNoLines, err)
	case len(lines) == 0:
		return Graph{}, fmt.Errorf("%w; no line fits on this board", ErrNoLines)
	case slices.ContainsFunc(lines, func(line uint64) bool { return line == 0 || size(line) != size(lines[0]) }):
		return Graph{}, fmt.Errorf("%w; the lines must all have the same number of cells", ErrNoLines)
	}
	return Graph{Cells: union(lines), Lines: adapter.Distinct(slices.Clone(lines))}, nil
}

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
	list, meter := &List{}, progress.Start(ctx, "deriving rules", 0)
	line := board.part(board.Lines[0])
	outputs := []Graph{line.with(line.Cells, Attack)}
	for round := 0; len(outputs) > 0; round++ {
		attacks := list.attacks(outputs, board, round)
		if len(attacks) > 0 && len(attacks[0].Input.Lines) > maxLines {
			list.Stopped = fmt.Sprintf("the next patterns have more than %d lines", maxLines)
			break
		}
		defences := defencesOf(attacks, round)
		if list.Rules = slices.Concat(list.Rules, attacks, defences); len(list.Rules) > maxRules {
			list.Rules, list.Stopped = list.Rules[:maxRules], budgetSpent(maxRules)
			break
		}
		outputs = nil
		for _, defence := range defences {
			if err := meter.Update(int64(len(list.Rules))); err != nil {
				return nil, err
			}
			for sum := range overlaps(defence.Input, list.Rules[0].Input) {
				if doubleAttack(defence.Input, sum) {
					outputs = addNew(outputs, sum)
				}
			}
		}
	}
	return list, nil
}

func budgetSpent(maxRules int) string {
	return "the budget of " + words.Count(maxRules, "rule", "rules") + " ran out"
}

// doubleAttack reports whether a sum adds a threat that meets each line of the
// first term, and whose forced answer leaves that term as it was.
func doubleAttack(first, sum Graph) bool {
	if len(sum.Lines) == len(first.Lines) {
		return false
	}
	threat := sum.Lines[len(first.Lines)]
	return threat&first.Empty() == 0 && !slices.ContainsFunc(first.Lines, func(line uint64) bool { return line&threat == 0 })
}

// attacks takes the action off each output that the board allows. An input is
// new unless it holds that of an earlier rule, which would be played instead.
func (l *List) attacks(outputs []Graph, board Graph, round int) (attacks []Rule) {
	var inputs []Graph
	for _, output := range outputs {
		for _, input := range Difference(output, action) {
			if !slices.ContainsFunc(l.Rules, func(r Rule) bool { return input.Contains(r.Input) }) && board.allows(input) {
				inputs = addNew(inputs, input)
			}
		}
	}
	for _, input := range inputs {
		rule := Rule{Name: namesOf(round)[Attack], Role: Attack, Input: input}
		for cell := range combin.Members(input.Empty()) {
			if slices.ContainsFunc(outputs, func(output Graph) bool { return Isomorphic(input.with(cell, Attack), output) }) {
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
	for _, attack := range attacks {
		if size(attack.Actions) == 1 {
			defences = append(defences, Rule{Name: namesOf(round)[Defend], Role: Defend, Input: attack.Input, Actions: attack.Actions})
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
	return [2]string{fmt.Sprintf("force a fork with %d threats", round-1), fmt.Sprintf("block the %d threats", round-1)}
}
