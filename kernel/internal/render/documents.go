package render

import (
	"bytes"
	"context"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/dst/rules"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/textgrid"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/formats"
	"github.com/crab/crab/internal/render/pdfdoc"
	"github.com/crab/crab/kernel/display"
	"github.com/crab/crab/reports"
)

// untyped is a generic value of the solver, whatever its board type.
type untyped[T any] interface{ Untyped() T }

// documentDrawer is nil unless x is a result of this library. A new kind of result
// needs a case here, and a function in package reports.
func documentDrawer(x any) drawer {
	switch x := x.(type) {
	case reports.Solved:
		return document(reports.Summary, x)
	case untyped[dst.Island[dst.Board]]:
		return untypedDocument(reports.Position, x)
	case untyped[dst.Moves[dst.Board]]:
		return untypedDocument(reports.Moves, x)
	case untyped[dst.Move[dst.Board]]:
		return untypedDocument(oneMove, x)
	case untyped[dst.Line[dst.Board]]:
		return untypedDocument(reports.Line, x)
	case *crosscheck.Report:
		return document(reports.CrossCheck, x)
	case *analysis.Proof:
		return document(reports.Proof, x)
	case *rules.Study:
		return document(ruleList, x)
	case *rules.List:
		return document(ruleList, &rules.Study{List: *x})
	case *rules.Grade:
		return document(reports.Grade, x)
	}
	return nil
}

func oneMove(m dst.Move[dst.Board]) (*reports.Document, error) {
	return reports.Moves(dst.Moves[dst.Board]{m})
}

func ruleList(study *rules.Study) (*reports.Document, error) {
	return reports.Rules(context.Background(), study)
}

func document[T any](build func(T) (*reports.Document, error), x T) drawer {
	return func(r Renderer) (display.Data, error) {
		d, err := build(x)
		if err != nil {
			return display.Data{}, err
		}
		return r.ownForms(d)
	}
}

func untypedDocument[T any](build func(T) (*reports.Document, error), x untyped[T]) drawer {
	return func(r Renderer) (display.Data, error) { return document(build, x.Untyped())(r) }
}

func (r Renderer) boardForms(picture games.Picture) (display.Data, error) {
	const side, minCell, maxCell = 120, 14, 30
	style := drawing.BoardStyle{Cell: drawing.CellToFit(picture, side, minCell, maxCell), Captions: true}
	board := drawing.Board(picture, style)
	forms := display.MakeData3(display.MIMETypeSVG, textgrid.Picture(picture), board.SVG())
	return forms, r.addPacked(forms, board)
}

// addPacked adds the model of a document or a drawing to its forms, if that is wanted.
func (r Renderer) addPacked(forms display.Data, x any) (err error) {
	if !r.PackDocuments {
		return nil
	}
	var packed bytes.Buffer
	switch x := x.(type) {
	case *reports.Document:
		if forms.Data[display.MIMETypeHTML] != nil { // a map has no model
			err = x.Write(&packed, formats.Packed)
		}
	case *drawing.Drawing:
		figure := doc.Section{Blocks: []doc.Block{doc.Figure{Drawing: x}}}
		err = pdfdoc.Pack(&packed, doc.Document{Sections: []doc.Section{figure}})
	}
	if packed.Len() > 0 {
		forms.Data[formats.Packed] = packed.Bytes()
	}
	return err
}
