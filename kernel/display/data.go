package display

import (
	"bytes"
	"image"
	"io"
	"os"
	"strings"
)

// The MIME types that notebooks commonly show.
const (
	MIMETypeHTML       = "text/html"
	MIMETypeJavaScript = "application/javascript"
	MIMETypeJPEG       = "image/jpeg"
	MIMETypeJSON       = "application/json"
	MIMETypeLatex      = "text/latex"
	MIMETypeMarkdown   = "text/markdown"
	MIMETypePDF        = "application/pdf"
	MIMETypePNG        = "image/png"
	MIMETypeSVG        = "image/svg+xml"
	MIMETypeText       = "text/plain"
)

// MIMEMap holds a value for each MIME type.
type MIMEMap = map[string]any

// Data is something to show. It is an alias, so that a library can return one
// without importing this package.
type Data = struct {
	// Data holds the forms of one thing, of which the notebook shows the richest.
	// Plain text is added if it is missing. A value under "" is of a type that
	// is worked out when it is shown.
	Data MIMEMap
	// Metadata holds hints for each form, such as a picture's width.
	Metadata MIMEMap
	// Transient may hold a "display_id", by which [Update] replaces the output.
	Transient MIMEMap
}

// MIME makes Data from several forms and their metadata, which may be nil.
func MIME(data, metadata MIMEMap) Data { return Data{Data: data, Metadata: metadata} }

// MakeData makes Data of one MIME type.
func MakeData(mimeType string, data any) Data { return MIME(MIMEMap{mimeType: data}, nil) }

// MakeData3 is [MakeData] with the text to show where the type cannot be.
func MakeData3(mimeType, plaintext string, data any) Data {
	return MIME(MIMEMap{MIMETypeText: plaintext, mimeType: data}, nil)
}

// Any shows a string, a []byte, what an io.Reader or io.WriterTo holds, or a
// value that draws itself. If mimeType is "", the content tells it. Any panics
// if reading fails.
func Any(mimeType string, data any) Data {
	var content bytes.Buffer
	var err error
	switch source := data.(type) {
	case HTMLer, JavaScripter, JPEGer, JSONer, Latexer, Markdowner, PDFer, PNGer, SVGer, SimpleRenderer, Renderer:
		return MakeData("", data)
	case io.Reader:
		_, err = content.ReadFrom(source)
	case io.WriterTo:
		_, err = source.WriteTo(&content)
	default:
		return MakeData(mimeType, data)
	}
	if err != nil {
		panic(err)
	}
	return MakeData(mimeType, content.Bytes())
}

// Auto is [Any] with the type told from the content.
func Auto(data any) Data { return Any("", data) }

// File is [Any] for the content of a file. It panics if that cannot be read.
func File(mimeType, path string) Data {
	content, err := os.ReadFile(path)
	if err != nil {
		panic(err)
	}
	return MakeData(mimeType, content)
}

// Image shows a picture as PNG, with the pixels that it has when it is shown.
func Image(img image.Image) Data { return MakeData("", img) }

// HTML shows a piece of a page.
func HTML(html string) Data { return MakeData(MIMETypeHTML, html) }

// JavaScript runs a script in the notebook's page.
func JavaScript(javascript string) Data { return MakeData(MIMETypeJavaScript, javascript) }

// JPEG shows the content of a JPEG file.
func JPEG(jpeg []byte) Data { return MakeData(MIMETypeJPEG, jpeg) }

// JSON shows a tree of data.
func JSON(json map[string]any) Data { return MakeData(MIMETypeJSON, json) }

// Latex shows a formula in the line.
func Latex(latex string) Data { return formula(latex, "$") }

// Math shows a formula on a line of its own.
func Math(latex string) Data { return formula(latex, "$$") }

func formula(latex, fence string) Data {
	return MakeData3(MIMETypeLatex, latex, fence+strings.Trim(latex, "$")+fence)
}

// Markdown shows formatted text.
func Markdown(markdown string) Data { return MakeData(MIMETypeMarkdown, markdown) }

// PDF shows the content of a PDF file.
func PDF(pdf []byte) Data { return MakeData(MIMETypePDF, pdf) }

// PNG shows the content of a PNG file.
func PNG(png []byte) Data { return MakeData(MIMETypePNG, png) }

// SVG shows a vector picture.
func SVG(svg string) Data { return MakeData(MIMETypeSVG, svg) }
