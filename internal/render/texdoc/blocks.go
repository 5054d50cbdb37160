package texdoc

import (
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/render/drawing"
)

func (w *writer) document(d *doc.Document) {
	w.color(drawing.Muted) // the macros use it
	w.command("crabtitle", d.Title)
	w.command("crabnote", d.Subtitle)
	for _, section := range d.Static().Sections {
		if section.NewPage {
			w.printf("\\clearpage\n")
		}
		w.command("section*", section.Title)
		for i, block := range section.Blocks {
			if i > 0 && doc.Introduces(section.Blocks[i-1], block) {
				w.printf("\\nopagebreak\n")
			}
			w.block(block)
			w.memory.release()
		}
	}
	w.command("crabnote", d.Footer)
}

func (w *writer) block(block doc.Block) {
	switch b := block.(type) {
	case doc.Paragraph:
		w.paragraph(b)
	case doc.Heading:
		w.command("subsection*", b.Text)
	case doc.Verdict:
		w.verdict(b)
	case doc.Facts:
		w.facts(b)
	case doc.Table:
		w.table(b)
	case doc.Boards:
		w.boards(b)
	case doc.Figure:
		w.figure(b)
	}
}

// command gives text to a macro that makes a paragraph of it. Empty text is left out.
func (w *writer) command(name, text string) {
	if text != "" {
		w.printf("%s\n\n", fold(`\`+name+"{"+w.text(text, plain)+"}"))
	}
}

func (w *writer) paragraph(p doc.Paragraph) {
	switch {
	case p.Alert:
		w.command("crabalert", p.Text)
	case p.Note:
		w.command("crabnote", p.Text)
	case p.Text != "":
		w.printf("%s\n\n", fold(w.text(p.Text, plain)))
	}
}

// verdict sets the board beside the reasons, unless they are so long that they may need a page break.
func (w *writer) verdict(v doc.Verdict) {
	const longestBeside, side = 1200, 90
	fill, _ := drawing.Outcome(v.Result)
	if v.Result == games.Ongoing { // whose colour would not show on paper
		fill = drawing.Muted
	}
	reasons := strings.Join(v.Reasons, " ")
	isBeside := v.Board != nil && len(v.Headline)+len(reasons) <= longestBeside
	if isBeside {
		w.printf("\\medskip\n\\begin{minipage}[c]{.68\\linewidth}\\raggedright\\parskip=.5\\baselineskip\n")
	}
	w.command("crabheadline{"+w.color(fill)+"}", v.Headline)
	w.paragraph(doc.Paragraph{Text: reasons})
	switch {
	case isBeside:
		w.printf("\\end{minipage}\\hfill\n\\begin{minipage}[c]{.29\\linewidth}\n")
		w.card(*v.Board, v.Board.Drawing(side), `\linewidth`)
		w.printf("\\end{minipage}\n\n")
	case v.Board != nil:
		w.boards(doc.Boards{*v.Board})
	}
}

func (w *writer) facts(facts doc.Facts) {
	const gap, widest = 1, 30 // ems
	indent := 0.0
	for _, fact := range facts {
		indent = max(indent, w.ems(shown(fact.Name), plain)+gap)
	}
	w.printf("\\begin{crabfacts}{%sem}\n", number(min(indent, widest)))
	for _, fact := range facts {
		w.printf("%s\n", fold(`\crabfact{`+w.text(fact.Name, plain)+"}{"+w.text(fact.Value, plain)+"}"))
	}
	w.printf("\\end{crabfacts}\n\n")
}

func (w *writer) figure(f doc.Figure) {
	if f.Drawing == nil {
		w.table(f.Twin)
		return
	}
	picture := w.fittedPicture(f.Drawing)
	if f.Large {
		picture = `{\centering` + picture + `\par}`
	}
	w.printf("%s\n\n", picture)
	w.note(f.Caption)
}

// note stays on the page of what is before it.
func (w *writer) note(text string) {
	if text != "" {
		w.printf("\\nopagebreak\n")
		w.command("crabnote", text)
	}
}
