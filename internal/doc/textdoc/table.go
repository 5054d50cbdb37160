package textdoc

import (
	"cmp"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/crab/crab/internal/doc"
)

func (w *writer) table(t doc.Table) {
	if len(t.Rows) > 0 {
		w.put(w.renderTable(t))
	}
	w.paragraph(t.Note)
}

func (w *writer) renderTable(t doc.Table) string {
	var header []string
	var alignment tw.CellAlignment
	for _, column := range t.Columns {
		if column.Pictures {
			continue
		}
		align := tw.AlignLeft
		if column.Numeric {
			align = tw.AlignRight
		}
		header, alignment.PerColumn = append(header, w.escape(column.Title)), append(alignment.PerColumn, align)
	}
	var style tw.Renderer = renderer.NewMarkdown()
	if !w.markdown {
		style = renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.BorderNone,
			Symbols:  tw.NewSymbolCustom("plain").WithRow("-"),
			Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}},
		})
	}
	var out strings.Builder
	// By default the library rewrites headers, trims cells and wraps them.
	table := tablewriter.NewTable(&out, tablewriter.WithRenderer(style),
		tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithTrimSpace(tw.Off), tablewriter.WithTrimLine(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone), tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithHeaderAlignmentConfig(alignment), tablewriter.WithRowAlignmentConfig(alignment))
	table.Header(header)
	for _, cells := range t.Rows {
		var row []string
		for i, cell := range cells {
			if !t.Columns[i].Pictures {
				row = append(row, w.escape(cell.Text))
			}
		}
		w.err = cmp.Or(w.err, table.Append(row))
	}
	w.err = cmp.Or(w.err, table.Render())
	var trimmed strings.Builder
	for line := range strings.Lines(out.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}
