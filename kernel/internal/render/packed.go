package render

import (
	"bytes"
	"os"

	"github.com/crab/crab/internal/doc"
	"github.com/crab/crab/internal/doc/pdfdoc"
	"github.com/crab/crab/internal/drawing"
	"github.com/crab/crab/kernel/display"
	"github.com/crab/crab/reports"
)

// addPacked adds the model of a document or a drawing to its forms, if the notebook is run for a PDF.
func addPacked(forms display.Data, x any) (err error) {
	if os.Getenv(pdfdoc.PackVariable) == "" {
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
