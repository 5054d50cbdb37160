package formats

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
	"github.com/crab/crab/internal/render/fonts"
	"github.com/crab/crab/internal/render/htmldoc"
	"github.com/crab/crab/internal/render/pdfdoc"
	"github.com/crab/crab/internal/render/raster"
	"github.com/crab/crab/internal/render/texdoc"
)

// Content is a result, ready for any format. The parts that it lacks are nil.
type Content struct {
	// Model is a function, so that the formats that do not read it need not pay for it.
	Model   func(context.Context) (*doc.Document, error)
	Records *Records
	// Cell takes the place of Model in a notebook's cell, if it is not nil.
	Cell *doc.Document
	// Picture takes the place of Model in a format that holds both. Its Alt is its title.
	Picture *drawing.Drawing
	// Graph writes DOT.
	Graph func(context.Context, io.Writer) error

	// Theme is nil for the built-in one.
	Theme *htmldoc.Theme
	Fonts []string
	// Warnings tells what the last format with fonts could not show.
	Warnings []string
}

// kinds lists what the content is.
func (c *Content) kinds() (kinds []Kind) {
	parts := []bool{Document: c.Model != nil, Data: c.Records != nil, Picture: c.Picture != nil, Graph: c.Graph != nil}
	for kind, present := range parts {
		if present {
			kinds = append(kinds, Kind(kind))
		}
	}
	return kinds
}

// Offered lists, for a message, the formats that the content can be written in.
func (c *Content) Offered() string {
	names := For(c.kinds()...)
	slices.Sort(names)
	return strings.Join(names, ", ")
}

// Write writes the content in the format of that name.
func (c *Content) Write(ctx context.Context, w io.Writer, name string) error {
	format := Named(name)
	if !format.Holds(c.kinds()...) {
		return fmt.Errorf("this can be written as %s, but not as %q", c.Offered(), name)
	}
	return format.write(c, ctx, w)
}

// WriteFragment writes the content as a piece of an HTML page.
func (c *Content) WriteFragment(ctx context.Context, w io.Writer) error {
	model, err := c.cellModel(ctx)
	if err != nil {
		return err
	}
	return c.theme().Fragment(ctx, w, model)
}

func (c *Content) outputs(ctx context.Context, w io.Writer) error {
	model, err := c.cellModel(ctx)
	if err != nil {
		return err
	}
	outputs, err := c.theme().Cell(ctx, model)
	if err != nil {
		return err
	}
	return json.NewEncoder(w).Encode(outputs)
}

func (c *Content) cellModel(ctx context.Context) (*doc.Document, error) {
	if c.Cell != nil {
		return c.Cell, nil
	}
	return c.Model(ctx)
}

// fromModel makes a format's writer of one that needs nothing but the model.
func fromModel(write func(context.Context, io.Writer, *doc.Document) error) writer {
	return func(c *Content, ctx context.Context, w io.Writer) error {
		model, err := c.Model(ctx)
		if err != nil {
			return err
		}
		return write(ctx, w, model)
	}
}

func (c *Content) theme() *htmldoc.Theme {
	if c.Theme == nil {
		return htmldoc.Default()
	}
	return c.Theme
}

func (c *Content) html(ctx context.Context, w io.Writer) error {
	return fromModel(c.theme().Page)(c, ctx, w)
}

func pack(_ context.Context, w io.Writer, model *doc.Document) error { return pdfdoc.Pack(w, *model) }

func (c *Content) dot(ctx context.Context, w io.Writer) error { return c.Graph(ctx, w) }

func (c *Content) svg(_ context.Context, w io.Writer) error {
	_, err := fmt.Fprintln(w, c.Picture.SVG())
	return err
}

// typesetter writes a T with a set of fonts, and tells what it could not show.
type typesetter[T any] func(context.Context, io.Writer, T, *fonts.Set) (warnings []string, err error)

// typeset writes the picture if there is one, and else the model.
func (c *Content) typeset(
	ctx context.Context, w io.Writer, picture typesetter[*drawing.Drawing], document typesetter[*doc.Document],
) error {
	set, err := fonts.NewSet(c.Fonts...)
	if err != nil {
		return err
	}
	if c.Picture != nil {
		c.Warnings, err = picture(ctx, w, c.Picture, set)
		return err
	}
	model, err := c.Model(ctx)
	if err == nil {
		c.Warnings, err = document(ctx, w, model, set)
	}
	return err
}

func (c *Content) pdf(ctx context.Context, w io.Writer) error {
	titled := func(ctx context.Context, w io.Writer, d *drawing.Drawing, set *fonts.Set) ([]string, error) {
		return pdfdoc.WriteDrawing(ctx, w, d, d.Alt, set)
	}
	return c.typeset(ctx, w, titled, pdfdoc.Write)
}

func (c *Content) latex(ctx context.Context, w io.Writer) error {
	return c.typeset(ctx, w, texdoc.WriteDrawing, texdoc.Write)
}

func (c *Content) png(ctx context.Context, w io.Writer) error {
	set, err := fonts.NewSet(c.Fonts...)
	if err == nil {
		c.Warnings, err = raster.PNG(ctx, w, c.Picture, set)
	}
	return err
}
