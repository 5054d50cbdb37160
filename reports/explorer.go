package reports

import (
	"context"
	"slices"
	"strings"

	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/reports/internal/explorer"
	"github.com/crab/crab/reports/internal/islands"
)

func (b *builder) explorer() ([]doc.Block, error) {
	s := b.solved.Solution
	fill := func(ctx context.Context, use doc.ExplorerUse) (doc.ExplorerData, error) {
		graph, err := islands.Choose(s, islands.Options(b.Diagram))
		if err != nil {
			return doc.ExplorerData{}, err
		}
		opts := explorer.Options{Use: use, Islands: b.ExplorerIslands, Opening: b.opening.Opening, Diagram: graph.Nodes}
		if b.Command != "" {
			opts.Game = b.solved.Name
		}
		return explorer.Data(ctx, s, opts)
	}
	var standIn []doc.Block
	if !b.wants("verdict") {
		standIn = append(standIn, b.opening.verdict)
	}
	if !b.wants("moves") && len(b.opening.Moves) > 0 {
		standIn = append(standIn, b.opening.table)
	}
	return []doc.Block{explorerBlock(fill, standIn)}, nil
}

// explorerBlock is filled only when a format that can show it is written, and once for each use.
func explorerBlock(
	fill func(context.Context, doc.ExplorerUse) (doc.ExplorerData, error), standIn []doc.Block,
) doc.Explorer {
	fills := map[doc.ExplorerUse]func(context.Context) (doc.ExplorerData, error){}
	for _, use := range []doc.ExplorerUse{doc.InReport, doc.InCell, doc.InFormat1} {
		fills[use] = cached(func(ctx context.Context) (doc.ExplorerData, error) { return fill(ctx, use) })
	}
	fillOnce := func(ctx context.Context, use doc.ExplorerUse) (doc.ExplorerData, error) { return fills[use](ctx) }
	return doc.Explorer{Fill: fillOnce, StandIn: standIn}
}

// summaryInCell is a summary with an explorer in the place of its verdict and its moves.
func summaryInCell(summary doc.Document, s *solution, o opening) *doc.Document {
	fill := func(ctx context.Context, use doc.ExplorerUse) (doc.ExplorerData, error) {
		return explorer.Data(ctx, s, explorer.Options{Use: use, Opening: o.Opening})
	}
	summary.Sections = slices.Clone(summary.Sections)
	lead := slices.Clone(summary.Sections[0].Blocks)
	switch {
	case o.Start == nil: // the explorer shows one start, and the verdict speaks of all
		lead = append(lead, explorerBlock(fill, nil))
	case len(o.Moves) == 0:
		return nil
	default:
		reasons := doc.Paragraph{Text: strings.Join(o.verdict.Reasons, " ")}
		o.verdict.Reasons = nil
		lead = append([]doc.Block{explorerBlock(fill, []doc.Block{o.verdict, o.table}), reasons}, lead[1:]...)
		summary.Sections = slices.Delete(summary.Sections, 1, 2)
	}
	summary.Sections[0].Blocks = lead
	return &summary
}
