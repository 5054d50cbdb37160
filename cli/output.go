package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/command/terminal"
	"github.com/crab/crab/internal/render/fonts"
	"github.com/crab/crab/internal/storage/atomicfile"
	"github.com/crab/crab/reports"
)

// output is where a command's result goes, and in which format.
type output struct {
	path   string
	format choice
	fonts  []string
	// table is the .crab file to solve into. Only a command that stores has one.
	table  string
	stores bool
}

var dataFormats = []string{"text", "json", "csv", "markdown", "html", "pdf"}

// addFlags offers the formats, of which the first is the default.
func (o *output) addFlags(flags *pflag.FlagSet, formats []string, stores bool) {
	o.format, o.stores = oneOf(formats...), stores
	usage := "write to this `file`, in the format of its extension; - is standard output"
	if stores {
		usage += ", and .crab stores the table"
	}
	flags.StringVarP(&o.path, "output", "o", "", usage)
	flags.Var(&o.format, "format", "the format, if the file's name does not tell (default "+formats[0]+")")
	if slices.Contains(formats, "pdf") {
		addFontFlag(flags, &o.fonts)
	}
}

func addFontFlag(flags *pflag.FlagSet, paths *[]string) {
	flags.StringArrayVar(paths, "font", nil, "a .ttf, .otf or .ttc `file` for characters that the font of PDF and PNG lacks; may be repeated")
}

func (o *output) toFile() bool { return o.path != "" && o.path != "-" }

// check settles the format, and finds out before any long work that the result can be written.
func (o *output) check(onTerminal bool) error {
	if _, err := fonts.NewSet(o.fonts...); err != nil {
		return err
	}
	if o.stores && isTable(o.path) {
		o.table, o.path = o.path, ""
	}
	switch {
	case o.format.words == nil:
		return nil
	case o.toFile():
		return o.checkFile()
	}
	switch format := o.format.word(); {
	case format == "html" && o.path == "" && !o.format.set:
		return errors.New("name the file to write, as in: -o report.html")
	case (format == "pdf" || format == "png") && onTerminal:
		return fmt.Errorf("a terminal cannot show %s; name the file to write, as in: -o out.%s", strings.ToUpper(format), format)
	}
	return nil
}

func (o *output) checkFile() error {
	if err := atomicfile.Check(o.path); err != nil {
		return err
	}
	named := string(reports.FormatOf(o.path))
	offered := slices.Contains(o.format.words, named)
	switch {
	case !o.format.set && offered:
		return o.format.Set(named)
	case !o.format.set:
		return fmt.Errorf("cannot write %s: its extension must name one of the formats %s, or else use --format", o.path, strings.Join(o.format.words, ", "))
	case offered && named != o.format.word() && named != "text":
		return fmt.Errorf("the name %s says %s, but --format says %s", o.path, named, o.format.word())
	}
	return nil
}

// emit writes a document to the file, or to standard output.
func (j *job) emit(d *reports.Document, err error) error {
	if err != nil {
		return err
	}
	d.SetFonts(j.fonts...)
	if err := j.write(func(w io.Writer) error { return d.Write(w, reports.Format(j.format.word())) }); err != nil {
		return err
	}
	for _, warning := range d.Warnings() {
		j.warn(warning)
	}
	return nil
}

// write stops at the limits. What was found when the time ran out is still written, but nothing after an interrupt.
func (j *job) write(result func(io.Writer) error) error {
	if errors.Is(j.ctx.Err(), context.Canceled) {
		return context.Cause(j.ctx)
	}
	fill := func(w io.Writer) error { return result(progress.Writer(progress.Outliving(j.ctx), w)) }
	if j.toFile() {
		return atomicfile.Write(j.path, fill)
	}
	if terminal.Of(j.stdout) != nil {
		j.status.Silence()
	}
	return fill(j.stdout)
}
