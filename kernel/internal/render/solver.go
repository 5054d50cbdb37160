package render

import (
	"context"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/textgrid"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/kernel/display"
	"github.com/crab/crab/reports"
)

// untyped is a generic value of the solver, whatever its board type.
type untyped[T any] interface{ Untyped() T }

// solverDrawer is nil unless x is a result of this library. A new kind of result
// needs a case here, and a function in package reports.
func solverDrawer(x any) drawer {
	switch x := x.(type) {
	case reports.Solved:
		return document(func() (*reports.Document, error) { return reports.Summary(x) })
	case untyped[dst.Island[dst.Board]]:
		return document(func() (*reports.Document, error) { return reports.Position(x.Untyped()) })
	case untyped[dst.Moves[dst.Board]]:
		return document(func() (*reports.Document, error) { return reports.Moves(x.Untyped()) })
	case untyped[dst.Move[dst.Board]]:
		return document(func() (*reports.Document, error) { return reports.Moves(dst.Moves[dst.Board]{x.Untyped()}) })
	case untyped[dst.Line[dst.Board]]:
		return document(func() (*reports.Document, error) { return reports.Line(x.Untyped()) })
	case *crosscheck.Report:
		return document(func() (*reports.Document, error) { return reports.CrossCheck(x) })
	case *analysis.Proof:
		return document(func() (*reports.Document, error) { return reports.Proof(x) })
	case *rules.Study:
		return document(func() (*reports.Document, error) { return reports.Rules(context.Background(), x) })
	case *rules.List:
		return document(func() (*reports.Document, error) { return reports.Rules(context.Background(), &rules.Study{List: *x}) })
	case *rules.Grade:
		return document(func() (*reports.Document, error) { return reports.Grade(x) })
	case games.Picture:
		return func() (display.Data, error) {
			board := drawing.Board(x, drawing.BoardStyle{Cell: drawing.CellToFit(x, 120, 14, 30), Captions: true})
			forms := display.MakeData3(display.MIMETypeSVG, textgrid.Picture(x), board.SVG())
			return forms, addPacked(forms, board)
		}
	}
	return nil
}

func document(build func() (*reports.Document, error)) drawer {
	return func() (display.Data, error) {
		d, err := build()
		if err != nil {
			return display.Data{}, err
		}
		return ownForms(d)
	}
}
