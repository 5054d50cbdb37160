// Package formats is the one table of output formats. Package reports writes by
// it, and the command takes its flags, help and completion from it.
package formats

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crab/crab/internal/render/pdfdoc"
	"github.com/crab/crab/internal/render/textdoc"
)

// Kind is a kind of result. One [Content] can be of several.
type Kind int

const (
	Document Kind = iota // sections of text, tables and figures
	Data                 // records
	Picture              // one drawing
	Graph                // islands and bridges, not yet drawn
)

// Format is a kind of file.
type Format struct {
	Name string
	// Extensions begins with the usual one. A format that has none is not offered to users.
	Extensions []string
	// Kinds are the results that can be written in it.
	Kinds []Kind
	// Binary is refused on a terminal, and WantsFile goes to standard output only if that is asked for.
	Binary, WantsFile bool
	// Fonts reports that it can use the user's fonts.
	Fonts bool

	write writer
}

type writer func(*Content, context.Context, io.Writer) error

// Packed is the format in which a notebook's cell hands a document to the process that makes the notebook's PDF.
const Packed = pdfdoc.PackedType

// InCell is the format in which the kernel gets a document: a list of [htmldoc.Output], in JSON.
const InCell = "application/vnd.crab.outputs+json"

// table is in the order of the command's help.
var table = []Format{
	{Name: "text", Extensions: []string{".txt"}, Kinds: []Kind{Document}, write: fromModel(textdoc.Text)},
	{Name: "json", Extensions: []string{".json"}, Kinds: []Kind{Data}, write: (*Content).json},
	{Name: "csv", Extensions: []string{".csv"}, Kinds: []Kind{Data}, write: (*Content).csv},
	{
		Name: "markdown", Extensions: []string{".md", ".markdown"}, Kinds: []Kind{Document},
		write: fromModel(textdoc.Markdown),
	},
	{
		Name: "html", Extensions: []string{".html", ".htm"}, Kinds: []Kind{Document}, write: (*Content).html,
		WantsFile: true,
	},
	{Name: "dot", Extensions: []string{".dot", ".gv"}, Kinds: []Kind{Graph}, write: (*Content).dot},
	{Name: "svg", Extensions: []string{".svg"}, Kinds: []Kind{Picture}, write: (*Content).svg},
	{
		Name: "pdf", Extensions: []string{".pdf"}, Kinds: []Kind{Document, Picture}, write: (*Content).pdf,
		Binary: true, Fonts: true,
	},
	{
		Name: "png", Extensions: []string{".png"}, Kinds: []Kind{Picture}, write: (*Content).png,
		Binary: true, Fonts: true,
	},
	{
		Name: "latex", Extensions: []string{".tex"}, Kinds: []Kind{Document, Picture}, write: (*Content).latex,
		Fonts: true,
	},
	{Name: Packed, Kinds: []Kind{Document}, write: fromModel(pack)},
	{Name: InCell, Kinds: []Kind{Document}, write: (*Content).outputs},
}

// Holds reports whether a result of one of the kinds can be written in the format.
func (f Format) Holds(kinds ...Kind) bool {
	return slices.ContainsFunc(kinds, func(kind Kind) bool { return slices.Contains(f.Kinds, kind) })
}

// Named is the zero Format if there is none of that name.
func Named(name string) Format {
	for _, f := range table {
		if f.Name == name {
			return f
		}
	}
	return Format{}
}

// OfFile names the format that a file's extension stands for, or else is "".
func OfFile(path string) string {
	for _, f := range table {
		if slices.Contains(f.Extensions, strings.ToLower(filepath.Ext(path))) {
			return f.Name
		}
	}
	return ""
}

// For names the formats that users are offered for a result of these kinds.
func For(kinds ...Kind) (names []string) {
	for _, f := range table {
		if f.Extensions != nil && f.Holds(kinds...) {
			names = append(names, f.Name)
		}
	}
	return names
}
