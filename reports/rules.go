package reports

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/reports/internal/patterns"
)

// Rules shows the Backward Algorithm's rules, each with its graphs and an
// example, and what their check found. It can also be written as JSON, and its
// rules as CSV.
func Rules(ctx context.Context, study *rules.Study) (_ *Document, err error) {
	defer adapter.Catch(&err)
	summary := untitled(studyBlocks(study)...)
	list, err := ruleBlocks(ctx, study, everyRule)
	if err != nil {
		return nil, err
	}
	d := newDocument(study.Title, summary, doc.Section{Title: "The rules", Blocks: append([]doc.Block{rulesGuide}, list...)})
	record := studyRecordOf(study)
	offerRecords(d, "number,name,role,sentence,applies,keeps,blunders", listed(record.Rules))
	offerJSON(d, record)
	return d, nil
}

func everyRule(rules.Rule) bool { return true }

var rulesGuide = doc.Paragraph{Note: true, Text: "Play the first rule that fits, else any move. A line holds only the signs that its rule names, and " +
	"lines meet only where it says. In a graph the circles are cells, and a ringed cell is one to play."}

func studyHeadline(study *rules.Study) doc.Paragraph {
	these := "These " + words.Count(len(study.Rules), "rule", "rules")
	loser := study.Loser()
	switch {
	case !study.Checked():
		return doc.Paragraph{Text: these + " were derived, but not checked: that needs the game solved."}
	case loser == nil:
		return doc.Paragraph{Text: these + " never lose, as either side, whatever the opponent plays and whichever open move is chosen."}
	case loser.NeedlessLoss() != nil:
		return doc.Paragraph{Text: fmt.Sprintf("%s can lose as %s, in a game that need not be lost.", these, words.Player(loser.Side))}
	}
	return doc.Paragraph{Text: fmt.Sprintf("%s never lose as %s. They can lose as %s, as any strategy can: that side is lost from the start.",
		these, words.Player(loser.Side.Opponent()), words.Player(loser.Side))}
}

func studyBlocks(study *rules.Study) []doc.Block {
	blocks := []doc.Block{studyHeadline(study)}
	if study.Stopped != "" {
		blocks = append(blocks, doc.Paragraph{Text: "The derivation stopped early: " + study.Stopped + "."})
	}
	if study.Unrepaired != nil {
		blocks = append(blocks, doc.Paragraph{Alert: true, Text: fmt.Sprintf("The repair is unfinished: %v.", study.Unrepaired)})
	}
	if !study.Checked() {
		return blocks
	}
	blocks = append(blocks, tallyTable(study))
	if loser := study.Loser(); loser != nil && loser.NeedlessLoss() != nil {
		blocks = append(blocks, doc.Heading{Text: "The shortest lost game"})
		blocks = append(blocks, wayBlocks(*loser.Loss, words.Player(loser.Side)+" follows the rules, and loses")...)
	}
	return blocks
}

func tallyTable(study *rules.Study) doc.Table {
	unit := "positions"
	if study.Classes {
		unit = "classes of symmetric positions"
	}
	table := doc.Table{
		Columns: columns("Rule#", "Name", "Applies#", "Keeps the value#", "Blunders#"),
		Note: "The counts are of the " + unit + " that play by the rules reaches, as either side. " +
			"A rule blunders where one of its moves turns a win into a draw or a loss, or a draw into a loss.",
	}
	add := func(number int, shown, name string) {
		t := study.Tally(number)
		table.Rows = append(table.Rows, textCells(shown, name, words.Number(t.Applies()), words.Number(t.Keeps), words.Number(t.Blunders)))
	}
	for i, rule := range study.Rules {
		add(i+1, strconv.Itoa(i+1), rule.Name)
	}
	add(0, orDash(""), "any move")
	if study.NeverLoses() && study.Grades[0].Blunders.Count+study.Grades[1].Blunders.Count > 0 {
		table.Note += " Each blunder here only lets a win slip to a draw."
	}
	return table
}

func ruleBlocks(ctx context.Context, study *rules.Study, shown func(rules.Rule) bool) (blocks []doc.Block, err error) {
	for i, rule := range study.Rules {
		if !shown(rule) {
			continue
		}
		var example doc.Board
		var figure doc.Figure
		if moves := study.Tally(i + 1).Example; moves != nil {
			at := moves[0].From()
			example.Picture = pictureOf(moves[0].To)
			example.Before, _ = at.Picture()
			figure.Caption = fmt.Sprintf("Example: at %s, %s plays %s.", at.Name(), words.Player(at.Mover), moves[0].Name())
		} else if study.Checked() {
			figure.Caption = "In play by this list, it is never the first rule that fits."
		}
		if figure.Drawing, err = patterns.Rule(ctx, rule, example.Drawing(60)); err != nil {
			return nil, err
		}
		blocks = append(blocks, doc.Heading{Text: fmt.Sprintf("%d. %s", i+1, words.Capital(rule.Name))}, doc.Paragraph{Text: rule.String()}, figure)
	}
	return blocks, nil
}

// The largest solutions whose report checks the rules, and repairs them too.
const (
	mostIslandsChecked  = 200_000
	mostIslandsRepaired = 20_000
)

func (b *builder) rules() ([]doc.Block, error) {
	if b.analysis.Horizon() != nil || !b.analysis.HasLines() {
		return nil, nil
	}
	islands := b.analysis.Totals().Positions
	if islands > mostIslandsChecked {
		return []doc.Block{doc.Paragraph{Text: fmt.Sprintf(
			"A report leaves out the rules of a game of over %s positions. The command crab rules derives and checks them.", words.Number(mostIslandsChecked))}}, nil
	}
	study, err := b.analysis.Rules(b.ctx, rules.Options{MaxMemory: b.Check.Budget.Bytes})
	if err != nil {
		return nil, err
	}
	list, err := ruleBlocks(b.ctx, study, everyRule)
	if err != nil {
		return nil, err
	}
	opening := doc.Paragraph{Text: "The Backward Algorithm derives rules of play from the winning line alone."}
	blocks := slices.Concat([]doc.Block{opening}, studyBlocks(study), []doc.Block{rulesGuide}, list)
	switch loser := study.Loser(); {
	case loser == nil || loser.NeedlessLoss() == nil:
		return blocks, nil
	case islands > mostIslandsRepaired:
		return append(blocks, doc.Paragraph{Note: true, Text: fmt.Sprintf(
			"A report leaves out the repair of a game of over %s positions. The command crab rules --repair makes it.", words.Number(mostIslandsRepaired))}), nil
	}
	if study, err = b.analysis.Rules(b.ctx, rules.Options{Repair: true, MaxMemory: b.Check.Budget.Bytes}); err != nil {
		return nil, err
	}
	list, err = ruleBlocks(b.ctx, study, func(r rules.Rule) bool { return r.Repair })
	return slices.Concat(blocks, []doc.Block{doc.Heading{Text: "The repaired list"}}, studyBlocks(study), list), err
}

// Policy lists the rule and its open moves at every unfinished position. It can
// be written as CSV or JSON.
func Policy(study *rules.Study) (*Document, error) {
	if !study.Checked() {
		return nil, errors.New("a policy needs the game solved")
	}
	d := &Document{own: map[Format]writeFunc{}}
	offerRecords(d, "position,rule,moves", func(yield func(policyRecord, error) bool) {
		for c, err := range study.Policy() {
			if !yield(policyRecord{c.Island.Name(), c.Rule, namesInOrder(c.Moves.InGameOrder())}, err) {
				return
			}
		}
	})
	return d, nil
}
