package pdfdoc

import (
	"encoding/gob"
	"io"
	"sync"

	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
)

// PackedType is the MIME type of what [Pack] writes. A notebook that is run for
// a PDF has its cells hand over their documents in it.
const PackedType = "application/vnd.crab.document+gob"

var registerTypes = sync.OnceFunc(func() {
	for _, value := range []any{
		doc.Paragraph{}, doc.Heading{}, doc.Verdict{}, doc.Facts{}, doc.Table{}, doc.Boards{}, doc.Figure{},
		drawing.Rect{}, drawing.Circle{}, drawing.Path{}, drawing.Text{}, drawing.Group{},
	} {
		gob.Register(value)
	}
})

// Pack encodes what a PDF shows of a document, for another process to lay out.
func Pack(out io.Writer, d doc.Document) error {
	registerTypes()
	return gob.NewEncoder(out).Encode(d.Static())
}

// Unpack reads what [Pack] wrote.
func Unpack(in io.Reader) (*doc.Document, error) {
	registerTypes()
	d := new(doc.Document)
	return d, gob.NewDecoder(in).Decode(d)
}
