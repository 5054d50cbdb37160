package reports

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/internal/base/version"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/htmldoc"
)

// Options shapes a report. The zero value is the usual one.
type Options struct {
	// Title takes the place of the game's.
	Title string
	// Sections chooses among [Sections], and sets their order. Nil is all.
	Sections []string
	// Templates is a folder whose files take the place of those in package templates.
	Templates string
	// Command is stated as what made the report.
	Command string
	// NoTimings leaves out times and memory, so that the same input gives the same bytes.
	NoTimings bool
	Diagram   DiagramOptions
	// ExplorerIslands is the most islands that the explorer of an HTML report
	// holds. At 0 it is [DefaultExplorerIslands].
	ExplorerIslands int
	// Check is for the cross-check, which by default has a budget of 30 million
	// nodes here, and takes 50,000 positions of a game that is too large to check whole.
	Check crosscheck.Options
}

const (
	reportRows   = 200
	reportNodes  = 30_000_000
	reportSample = 50_000
)

// builder makes the sections of one report.
type builder struct {
	Options
	ctx      context.Context
	analysis *analysis.Analysis
	opening  opening
	check    *crosscheck.Report
	survey   func() (*survey, error)
}

type sectionMaker struct {
	id, title string
	blocks    func(*builder) ([]doc.Block, error)
}

var sectionMakers = []sectionMaker{
	{"verdict", "", func(b *builder) ([]doc.Block, error) { return []doc.Block{b.opening.verdict}, nil }},
	{"moves", "Opening moves", (*builder).moves},
	{"line", "Best line", (*builder).line},
	{"explorer", "Explorer", (*builder).explorer},
	{"diagram", "Diagram", (*builder).diagram},
	{"findings", "Findings", (*builder).findings},
	{"balance", "Balance", (*builder).balance},
	{"rules", "Rules of play", (*builder).rules},
	{"table", "Solution table", (*builder).table},
	{"totals", "Totals", func(b *builder) ([]doc.Block, error) { return totalsBlocks(b.analysis.Solution), nil }},
	{"check", "Cross-check", (*builder).crossCheck},
	{"guide", "How to read G, P and T", func(b *builder) ([]doc.Block, error) {
		return guideBlocks(b.analysis.Settings(), b.analysis.Horizon()), nil
	}},
}

// Sections lists the sections of a report, in their usual order.
func Sections() (ids []string) {
	for _, maker := range sectionMakers {
		ids = append(ids, maker.id)
	}
	return ids
}

// Validate reports options that [Report] would refuse for any game.
func (o Options) Validate() error {
	for _, id := range o.Sections {
		if !slices.Contains(Sections(), id) {
			return fmt.Errorf("there is no section %q; the sections are %s", id, strings.Join(Sections(), ", "))
		}
	}
	_, err := o.theme()
	return cmp.Or(err, o.Diagram.Validate(), validateExplorer(o.ExplorerIslands))
}

func (o Options) theme() (*htmldoc.Theme, error) {
	if o.Templates == "" {
		return nil, nil
	}
	return htmldoc.Load(o.Templates)
}

// document begins a report with what every kind has.
func (o Options) document(title, call string) (d *Document, err error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	d = newDocument(cmp.Or(o.Title, title))
	d.model.Footer = fmt.Sprintf("Made by crab %s with: %s", version.Number, cmp.Or(o.Command, call))
	d.theme, err = o.theme()
	return d, err
}

// Report makes the whole report of a solved game. Under a limited horizon it
// says so, and leaves out the sections that need a whole solution.
func Report(ctx context.Context, a *analysis.Analysis, opts Options) (d *Document, err error) {
	defer adapter.Catch(&err)
	if d, err = opts.document(a.Description().Title, "reports.Report, from Go"); err != nil {
		return nil, err
	}
	d.ctx = ctx
	d.model.Subtitle = strings.TrimSpace(introduction(a.Description()))
	b := &builder{Options: opts, ctx: ctx, analysis: a}
	b.survey = sync.OnceValues(func() (*survey, error) { return surveyOf(ctx, a.Solution, opts.wants("balance")) })
	if b.opening, err = openingOf(a.Solution); err != nil {
		return nil, err
	}
	if len(b.Sections) == 0 {
		b.Sections = Sections()
	}
	if h := a.Horizon(); h != nil {
		d.model.Sections = append(d.model.Sections, b.fitHorizon(h))
	}
	for _, id := range adapter.Distinct(slices.Clone(b.Sections)) {
		maker := sectionMakers[slices.Index(Sections(), id)]
		blocks, err := maker.blocks(b)
		if err != nil {
			return nil, err
		}
		if len(blocks) > 0 {
			d.model.Sections = append(d.model.Sections, doc.Section{ID: id, Title: maker.title, Blocks: blocks})
		}
	}
	if d.check = b.check; b.check != nil && b.check.Status() == crosscheck.Disagree {
		d.model.Sections = slices.Insert(d.model.Sections, 0, untitled(doc.Paragraph{Alert: true, Text: "The solvers disagree; see the cross-check."}))
	}
	return d, nil
}

// Check is the cross-check that a report holds, or nil.
func (d *Document) Check() *crosscheck.Report { return d.check }
