package reports

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/render/doc"
)

func (b *builder) moves() ([]doc.Block, error) {
	if len(b.opening.moves) == 0 {
		return nil, nil
	}
	unknown := ""
	if slices.ContainsFunc(b.opening.moves, func(m move) bool { return m.Value.Assumed }) {
		unknown = " T? is unknown."
	}
	return []doc.Block{
		doc.Paragraph{Note: true, Text: fmt.Sprintf("Every move that %s can make, best first. The label rates the move: G wins, T draws and P loses.%s",
			words.Player(b.opening.start.Mover), unknown+againNote(b.opening.moves))},
		b.opening.table,
	}, nil
}

func againNote(moves []move) string {
	if slices.ContainsFunc(moves, func(m move) bool { return m.Again }) {
		return " Where the same player moves again, G and P swap."
	}
	return ""
}

func (b *builder) line() ([]doc.Block, error) {
	if len(b.opening.moves) == 0 {
		return nil, nil
	}
	return lineBlocks(b.opening.line), nil
}

func (b *builder) diagram() ([]doc.Block, error) {
	graph, err := chooseIslands(b.analysis.Solution, b.Diagram)
	if err != nil {
		return nil, err
	}
	figure, err := figureOf(b.ctx, graph)
	return []doc.Block{figure}, err
}

func (b *builder) table() ([]doc.Block, error) {
	selected, err := newSelection(b.ctx, b.analysis.Solution, TableOptions{})
	if err != nil {
		return nil, err
	}
	table, err := selected.table(reportRows)
	if h, total := b.analysis.Horizon(), b.analysis.Totals().Islands; h != nil {
		table.Note = horizonTableNote(h, len(table.Rows), total)
	} else if int64(len(table.Rows)) < total {
		table.Note = fmt.Sprintf("The table is cut: these are the first %d of %s islands. The command crab table writes them all as CSV.",
			len(table.Rows), words.Number(total))
	}
	table.Searchable = true
	return []doc.Block{table}, err
}

func (b *builder) findings() ([]doc.Block, error) {
	v, err := b.survey()
	if err != nil {
		return nil, err
	}
	return v.blocks(b.analysis.Solution), nil
}

func (b *builder) balance() ([]doc.Block, error) {
	v, err := b.survey()
	if err != nil {
		return nil, err
	}
	return balanceBlocks(b.ctx, b.opening, v)
}

func (o Options) checkOptions(a *analysis.Analysis) crosscheck.Options {
	o.Check.Budget.Nodes = cmp.Or(o.Check.Budget.Nodes, reportNodes)
	if o.Check.Sample == 0 && a.Totals().Islands > crosscheck.DefaultSample {
		o.Check.Sample = reportSample
	}
	return o.Check
}

func (b *builder) crossCheck() (_ []doc.Block, err error) {
	if b.check, err = b.analysis.Check(b.ctx, b.checkOptions(b.analysis)); err != nil {
		return nil, err
	}
	return slices.Insert(checkBlocks(b.check, !b.NoTimings), 2, doc.Block(effortFigure(b.check, !b.NoTimings))), nil
}
