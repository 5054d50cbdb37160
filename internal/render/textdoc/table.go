package textdoc

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/textgrid"
	"github.com/crab/crab/internal/render/doc"
)

// rowsAtOnce bounds a call of the library, which cannot be stopped and takes much memory for a row.
const rowsAtOnce = 1000

func (w *writer) table(t doc.Table) {
	if column := slices.IndexFunc(t.Columns, func(c doc.Column) bool { return c.Wraps }); column >= 0 && !w.markdown {
		t.Rows = wrapColumn(t.Rows, column)
	}
	if len(t.Rows) > rowsAtOnce {
		w.longTable(t)
	} else if len(t.Rows) > 0 {
		w.put(w.renderTable(t))
	}
	w.paragraph(t.Note)
}

// wrapColumn continues the long cells of a column in rows that hold nothing else.
func wrapColumn(rows [][]doc.Cell, column int) (wrapped [][]doc.Cell) {
	const width = 36
	for _, row := range rows {
		next := slices.Clone(row)
		for _, line := range wrap(words.Visible(row[column].Text), width) {
			next[column].Text = line
			wrapped = append(wrapped, next)
			next = make([]doc.Cell, len(row))
		}
	}
	return wrapped
}

// longTable renders a part at a time. Each part gets a last row of the widest
// cells, which is not written, so that the columns of all parts line up.
func (w *writer) longTable(t doc.Table) {
	const headerLines = 2
	meter := progress.Start(w.ctx, "measuring rows", int64(len(t.Rows)))
	widest := w.widestCells(t, meter)
	meter.Stage("writing rows", int64(len(t.Rows)))
	for done := 0; done < len(t.Rows) && w.err == nil; done += rowsAtOnce {
		rows := t.Rows[done:min(done+rowsAtOnce, len(t.Rows))]
		text := w.renderTable(doc.Table{Columns: t.Columns, Rows: append(slices.Clip(rows), widest)})
		lines := slices.Collect(strings.Lines(text))
		lines = lines[:len(lines)-1]
		if done == 0 {
			w.put(strings.Join(lines[:headerLines], ""))
		}
		_, err := w.out.WriteString(strings.Join(lines[headerLines:], ""))
		w.err = cmp.Or(w.err, err, meter.Update(int64(done)))
	}
}

func (w *writer) widestCells(t doc.Table, meter *progress.Meter) []doc.Cell {
	widest, widths := make([]doc.Cell, len(t.Columns)), make([]int, len(t.Columns))
	for done := 0; done < len(t.Rows) && w.err == nil; done++ {
		for i, cell := range t.Rows[done] {
			if width := textgrid.Width(w.escape(cell.Text)); width > widths[i] {
				widest[i], widths[i] = cell, width
			}
		}
		w.err = meter.Tick(int64(done))
	}
	return widest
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
		header = append(header, w.escape(column.Title))
		alignment.PerColumn = append(alignment.PerColumn, align)
	}
	var out strings.Builder
	table := w.newTable(&out, alignment)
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

func (w *writer) newTable(out io.Writer, alignment tw.CellAlignment) *tablewriter.Table {
	var style tw.Renderer = renderer.NewMarkdown()
	if !w.markdown {
		style = renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.BorderNone,
			Symbols:  tw.NewSymbolCustom("plain").WithRow("-"),
			Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}},
		})
	}
	// By default the library rewrites headers, trims cells and wraps them.
	return tablewriter.NewTable(out, tablewriter.WithRenderer(style),
		tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithTrimSpace(tw.Off), tablewriter.WithTrimLine(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone), tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithHeaderAlignmentConfig(alignment), tablewriter.WithRowAlignmentConfig(alignment))
}
