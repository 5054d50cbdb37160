package pirates

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/input/records"
	"github.com/crab/crab/internal/input/scan"
)

// ReadTable reads a map from a list of bridges:
//
//	from,to,player,result
//	harbour,reef
//	reef,harbour,black
//	reef,cave,,draw
//
// The result is that of the island reached. Under a header the columns may come
// in any order, and there may also be "again" and "move". Commas, semicolons,
// tabs, bars or spaces separate them. White starts, on the first island named.
func ReadTable(r io.Reader) (Map, error) { return decodeAnd(r, parseTable) }

type tableReader struct {
	layout
	m Map
	// resultLines holds the line that gave each result.
	resultLines map[string]int
	// unsplit is the first row of one island whose name holds a separator.
	unsplit records.Record
	// commentLike holds the islands whose names begin as a comment does.
	commentLike map[string]bool
}

func parseTable(ctx context.Context, text string) (Map, error) {
	table, err := records.Read(ctx, text)
	if err != nil {
		return Map{}, err
	}
	rows := table.Rows
	if len(rows) == 0 {
		return Map{}, errors.New("there are no rows; a map needs at least one, such as: harbour,reef")
	}
	t := tableReader{resultLines: map[string]int{}, commentLike: map[string]bool{}}
	t.m.Results = map[string]games.Result{}
	for i := range rows {
		rows[i].Cells = withoutDecoration(rows[i].Cells)
	}
	if rows, err = t.readHeader(text, rows); err != nil {
		return Map{}, err
	}
	t.settleTrailingComments(rows)
	meter := progress.Start(ctx, "reading bridges", int64(len(rows)))
	if t.m.Bridges, err = progress.Grow(meter, []Bridge{}, len(rows)); err != nil {
		return Map{}, err
	}
	for i, row := range rows {
		if err := meter.Tick(int64(i)); err != nil {
			return Map{}, err
		}
		if slices.Equal(row.Cells, t.header.Cells) { // as where files were joined
			continue
		}
		if err := t.add(row); err != nil {
			return Map{}, fmt.Errorf("line %d: %w%s", row.Line, err, t.hint())
		}
	}
	if len(t.m.Bridges) == 0 && len(rows) > 0 && (len(rows) > 1 || t.unsplit.Line > 0 || len(t.m.Warnings) > 0) {
		return Map{}, fmt.Errorf("line %d: no row has two islands; "+
			"separate them with a comma, a semicolon, a tab or spaces", rows[0].Line)
	}
	t.warnOfUnsplit()
	t.warnOfComments(text, table.Comments)
	t.m.Warnings = append(t.m.Warnings, table.Warnings...)
	return t.m, nil
}

// withoutDecoration drops the arrow of "a -> b", and the "{}" that NetworkX ends a row with.
func withoutDecoration(cells []string) []string {
	if len(cells) > 2 && cells[0] != "" && cells[2] != "" && isArrow(cells[1]) {
		cells = slices.Delete(cells, 1, 2)
	}
	if len(cells) == 3 && cells[1] != "" && cells[2] == "{}" {
		return cells[:2]
	}
	return cells
}

func isArrow(cell string) bool { return slices.Contains([]string{"->", "-->", "=>", "→"}, cell) }

func (t *tableReader) warn(row records.Record, format string, args ...any) {
	t.m.Warnings = append(t.m.Warnings, fmt.Sprintf("line %d: ", row.Line)+fmt.Sprintf(format, args...))
}

func (t *tableReader) hint() string {
	if t.header.Line > 0 {
		return ""
	}
	return " (with no header, the columns are from, to, player and result)"
}

// name takes off the apostrophe that keeps a spreadsheet from running a cell.
func (t *tableReader) name(row records.Record, f field) string {
	cell := row.Cell(t.column[f])
	if len(cell) > 1 && cell[0] == '\'' && strings.IndexByte("=+-@", cell[1]) >= 0 {
		return cell[1:]
	}
	return cell
}

// setting is empty where a cell holds one of the usual signs for no value.
func (t *tableReader) setting(row records.Record, f field) string {
	cell := row.Cell(t.column[f])
	switch fold(cell) {
	case "-", "na", "n/a", "nan", "null":
		return ""
	}
	return cell
}

// add reads a row, which is a bridge or a single island.
func (t *tableReader) add(row records.Record) error {
	b := Bridge{From: t.name(row, fromField), To: t.name(row, toField), Name: t.name(row, moveField)}
	var badPlayer, badAgain error
	b.Open, badPlayer = parseAccess("player", t.setting(row, playerField))
	b.Again, badAgain = parseAgain(t.setting(row, againField))
	result, badResult := parseResult(t.setting(row, resultField))
	badSetting := cmp.Or(badPlayer, badResult, badAgain)
	last := cmp.Or(b.To, b.From)
	switch {
	case len(row.Cells) > t.width:
		return fmt.Errorf("%q is beyond the last column; put a name that holds the separator in double quotes",
			row.Cells[len(row.Cells)-1])
	case max(len(b.From), len(b.To), len(b.Name)) > scan.MaxNameBytes:
		return scan.ErrLongName
	case len(row.Cells) > t.column[toField]+1 && slices.Contains([]string{"--", "<-", "<->"}, b.To):
		return fmt.Errorf("%q is not read as an arrow; write a row for each way that a bridge leads", b.To)
	case badSetting != nil:
		return badSetting
	case records.IsFormulaError(b.From) || records.IsFormulaError(b.To):
		return errors.New("a spreadsheet's error is in the place of an island's name")
	case last == "":
		return errors.New("this row names no island")
	case b.From != "" && b.To != "":
		t.m.Bridges = append(t.m.Bridges, b)
		if b.To[0] == '#' || strings.HasPrefix(b.To, "//") {
			t.commentLike[b.To] = true
		}
	case b.Open != Both || b.Again || b.Name != "" || b.From == "" && result == games.Ongoing:
		return fmt.Errorf("the bridge lacks one of its ends; it has only %q", last)
	default:
		t.m.Islands = append(t.m.Islands, last)
		if t.unsplit.Line == 0 && result == games.Ongoing && strings.ContainsAny(last, ",;\t|> ") {
			t.unsplit = row
		}
	}
	t.m.Start = cmp.Or(t.m.Start, b.From)
	return t.setResult(last, result, row.Line)
}

func (t *tableReader) setResult(name string, result games.Result, line int) error {
	if result == games.Ongoing {
		return nil
	}
	if earlier, set := t.m.Results[name]; !set {
		t.m.Results[name], t.resultLines[name] = result, line
	} else if earlier != result {
		return fmt.Errorf("line %d gave the island %q another result", t.resultLines[name], name)
	}
	return nil
}

func (t *tableReader) warnOfUnsplit() {
	name := t.name(t.unsplit, fromField)
	hasEnd := func(b Bridge) bool { return b.From == name || b.To == name }
	if name != "" && !slices.ContainsFunc(t.m.Bridges, hasEnd) {
		t.warn(t.unsplit, "%q is read as one island; if it is a bridge, separate its ends as in the other rows", name)
	}
}
