package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/command/terminal"
	"github.com/crab/crab/internal/render/fonts"
	"github.com/crab/crab/internal/render/formats"
	"github.com/crab/crab/internal/storage/atomicfile"
	"github.com/crab/crab/reports"
)

// output is where a command's result goes, and in which format.
type output struct {
	path   string
	format choice
	fonts  []string
	// table is the .crab file to solve into. Only a command that stores has one.
	table string
}

var (
	// dataFormats are those of a document that has records too.
	dataFormats = formats.For(formats.Document, formats.Data)
	// answerFormats are those of a result that is no document; see [job.emitAnswer].
	answerFormats = []string{"text", "json"}
)

func (j *job) addOutputFlags(spec jobSpec) {
	usage := "write to this `file`, in the format of its extension; - is standard output"
	if spec.stores {
		usage += ", and .crab stores the table"
	}
	j.flags.StringVarP(&j.path, "output", "o", "", usage)
	j.format = oneOf(spec.formats...)
	j.flags.Var(&j.format, "format", "the format, if the file's name does not tell (default "+spec.formats[0]+")")
	if slices.ContainsFunc(spec.formats, func(name string) bool { return formats.Named(name).Fonts }) {
		addFontFlag(j.flags, &j.fonts)
	}
}

func addFontFlag(flags *pflag.FlagSet, paths *[]string) {
	flags.StringArrayVar(paths, "font", nil,
		"a .ttf, .otf or .ttc `file` for characters that the font of PDF, PNG and LaTeX lacks; may be repeated")
}

func (o *output) toFile() bool { return o.path != "" && o.path != "-" }

// formatHolds reports whether the chosen format is for this kind of result.
func (o *output) formatHolds(kind formats.Kind) bool {
	return formats.Named(o.format.word()).Holds(kind)
}

// settleOutput chooses the format, and finds out before any long work that the result can be written.
func (j *job) settleOutput(spec jobSpec) error {
	if _, err := fonts.NewSet(j.fonts...); err != nil || spec.formats == nil {
		return err
	}
	if spec.stores && isTable(j.path) {
		j.table, j.path = j.path, ""
	}
	switch format := formats.Named(j.format.word()); {
	case j.toFile():
		return j.settleFile()
	case format.WantsFile && j.path == "" && !j.format.set:
		return errors.New("name the file to write, as in: -o report" + format.Extensions[0])
	case format.Binary && terminal.Of(j.stdout) != nil:
		return fmt.Errorf("a terminal cannot show %s; name the file to write, as in: -o out%s",
			strings.ToUpper(format.Name), format.Extensions[0])
	}
	return nil
}

func (o *output) settleFile() error {
	if err := atomicfile.Check(o.path); err != nil {
		return err
	}
	named := formats.OfFile(o.path)
	offered := slices.Contains(o.format.words, named)
	switch {
	case !o.format.set && offered:
		return o.format.Set(named)
	case !o.format.set:
		return fmt.Errorf("cannot write %s: its extension must name one of the formats %s, or else use --format",
			o.path, strings.Join(o.format.words, ", "))
	case offered && named != o.format.word() && named != "text": // a .txt file may hold anything
		return fmt.Errorf("the name %s says %s, but --format says %s", o.path, named, o.format.word())
	}
	return nil
}

// emit takes the results of a function of package reports, and writes the document.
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

// emitAnswer writes a short result: the text, or the record as one line of JSON.
func (j *job) emitAnswer(text string, record any) error {
	return j.write(func(w io.Writer) error {
		if j.formatHolds(formats.Data) {
			return json.NewEncoder(w).Encode(record)
		}
		_, err := io.WriteString(w, text)
		return err
	})
}

// write fills the file or standard output, and stops at the limits. What was found
// when the time ran out is still written, but nothing after an interrupt.
func (j *job) write(result func(io.Writer) error) error {
	if errors.Is(j.ctx.Err(), context.Canceled) {
		return context.Cause(j.ctx)
	}
	fill := func(w io.Writer) error { return result(progress.Writer(progress.DetachIfEnded(j.ctx), w)) }
	if j.toFile() {
		return atomicfile.Write(j.path, fill)
	}
	if terminal.Of(j.stdout) != nil {
		j.status.Silence()
	}
	return fill(j.stdout)
}
