package islands

import (
	"bufio"
	"cmp"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/notation"
	"github.com/crab/crab/internal/render/drawing"
)

// WriteDOT writes the diagram for Graphviz's own programs to draw.
func (g *Graph) WriteDOT(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "digraph islands {\n  rankdir=%s\n  fontname=\"DejaVu Sans\"\n  fontsize=10\n  labelloc=t\n  label=<%s>\n", g.Direction, g.dotLegend())
	out.WriteString("  node [shape=plain, fontname=\"DejaVu Sans\", fontsize=9]\n  edge [fontname=\"DejaVu Sans\", fontsize=9]\n")
	for _, node := range g.Nodes {
		fmt.Fprintf(out, "  %q [label=<%s>]\n", node.ID, node.dotLabel())
	}
	for _, node := range g.Nodes {
		for _, e := range node.edges {
			pen := otherPen
			if node.marksBest(e) {
				pen = bestPen
			}
			fmt.Fprintf(out, "  %q -> %q [label=<%s>, color=%q, penwidth=%g]\n", node.ID, e.to.ID, markup(e.label()), pen.Stroke, pen.Width)
		}
	}
	out.WriteString("}\n")
	return out.Flush()
}

// markup is the one place where text enters a label. Graphviz reads a backslash
// as an escape even here, and refuses an empty element.
func markup(text string) string {
	return strings.ReplaceAll(html.EscapeString(words.Visible(cmp.Or(text, " "))), `\`, `\\`)
}

func (g *Graph) dotLegend() string {
	var b strings.Builder
	b.WriteString(`<TABLE BORDER="0"><TR>`)
	for _, entry := range g.outcomes() {
		fill, text := drawing.Outcome(entry.result)
		fmt.Fprintf(&b, `<TD BGCOLOR="%v"><FONT COLOR="%v">%s</FONT></TD>`, fill, text, entry.text)
	}
	b.WriteString("<TD>" + notation.DiagramLegend + "</TD></TR>")
	for _, line := range []string{legendNote, g.Caption} {
		fmt.Fprintf(&b, `<TR><TD COLSPAN="%d">%s</TD></TR>`, len(g.outcomes())+1, markup(line))
	}
	return b.String() + "</TABLE>"
}

func (n *Node) dotLabel() string {
	var b strings.Builder
	fill, text := drawing.Outcome(n.result())
	fmt.Fprintf(&b, `<TABLE CELLBORDER="0" CELLSPACING="0"><TR><TD BGCOLOR="%v"><FONT COLOR="%v">%s <B>%v</B></FONT></TD></TR><TR><TD>`,
		fill, text, n.ID, n.Label())
	if picture, ok := n.Island.Picture(); ok {
		b.WriteString(`<TABLE BORDER="0" CELLBORDER="1" CELLSPACING="0">`)
		for _, row := range picture.Cells {
			b.WriteString("<TR>")
			for i := range max(len(row), 1) {
				fmt.Fprintf(&b, `<TD WIDTH="16" HEIGHT="16">%s</TD>`, markup(strings.Join(row[i:min(i+1, len(row))], "")))
			}
			b.WriteString("</TR>")
		}
		b.WriteString("</TABLE>")
	} else {
		b.WriteString(markup(n.boardName()))
	}
	turn, outcome := n.status()
	if n.Waiting {
		outcome = NoLabel
	}
	if fmt.Fprintf(&b, "</TD></TR><TR><TD>%s<BR/>%s", turn, outcome); n.hidden > 0 {
		b.WriteString("<BR/>" + n.hiddenNote())
	}
	return b.String() + "</TD></TR></TABLE>"
}

// boardName is the position's name without the mover, which an island shows anyway.
func (n *Node) boardName() string {
	return strings.TrimSuffix(n.Island.Name(), " "+n.Island.Mover.String())
}
