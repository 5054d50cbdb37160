package texdoc

import (
	"fmt"

	"github.com/crab/crab/internal/render/drawing"
)

// frame is what surrounds the body of a file.
type frame struct {
	// packages are those that a paper must load, and remark is a further comment for its author.
	packages, remark string
	// page sets up the page of a file that is compiled alone.
	page   string
	macros string
}

func (w *writer) documentFrame() frame {
	f := frame{
		packages: "tikz,array",
		page:     `\usepackage[a4paper,margin=2cm]{geometry}`,
		macros:   textMacros + pictureMacros + blockMacros + tableMacros,
	}
	if w.hasLongTable {
		f.packages += ",longtable"
		f.remark = "% A longtable cannot go in a float, nor on a page of two columns.\n"
	}
	return f
}

func pictureFrame(d *drawing.Drawing) frame {
	const slack = 1 // so that rounding does not push the picture to a second page
	scale := scaleOf(d)
	size := fmt.Sprintf("%spt,%spt", number(d.Width*scale+slack), number(d.Height*scale+slack))
	return frame{
		packages: "tikz",
		page: `\usepackage[papersize={` + size + `},margin=0pt]{geometry}
  \pagestyle{empty}\topskip=0pt \parindent=0pt \def\crabtallest{\textheight}`,
		macros: textMacros + pictureMacros,
	}
}

// opening tells a paper from no paper by \@nodocument, which \begin{document} sets to \relax.
// In a paper, a group keeps every definition to this file.
func (f frame) opening() string {
	return `% Written by crab. Compile this file with pdflatex, or \input it into a paper that has
%   \usepackage{` + f.packages + `}
` + f.remark + `\expandafter\ifx\csname @nodocument\endcsname\relax
  \begingroup\let\crabfinish\endgroup
\else
  \documentclass{article}
  \usepackage{` + f.packages + `}
  ` + f.page + `
  \def\crabfinish{\end{document}}
  \begin{document}
\fi
` + f.macros
}
