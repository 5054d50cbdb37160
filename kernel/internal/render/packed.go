package render

import (
	"bytes"

	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/pdfdoc"
	"github.com/crab/crab/kernel/display"
	"github.com/crab/crab/reports"
)

// PackDocuments is set, before any cell runs, in a worker whose notebook is run for a PDF.
var PackDocuments bool

// addPacked then adds the model of a document or a drawing to its forms.
func addPacked(forms display.Data, x any) (err error) {
	if !PackDocuments {
		return nil
	}
	var packed bytes.Buffer
	switch x := x.(type) {
	case *reports.Document:
		if forms.Data[display.MIMETypeHTML] != nil { // a map has no model
			err = x.Write(&packed, pdfdoc.PackedType)
		}
	case *drawing.Drawing:
		err = pdfdoc.Pack(&packed, doc.Document{Sections: []doc.Section{{Blocks: []doc.Block{doc.Figure{Drawing: x}}}}})
	}
	if packed.Len() > 0 {
		forms.Data[pdfdoc.PackedType] = packed.Bytes()
	}
	return err
}
