package render

import (
	"fmt"
	"html"

	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/kernel/display"
	"github.com/crab/crab/kernel/internal/eval"
)

// Progress is a bar that shows how far some work is. Its metadata has the key
// "crab/progress", by which a saved notebook knows to leave it out.
func Progress(r progress.Report) eval.Data {
	extent := "" // without one, a browser animates the bar
	if r.Total > 0 {
		extent = fmt.Sprintf(` max="%d" value="%d"`, r.Total, min(r.Done, r.Total))
	}
	markup := fmt.Sprintf(
		`<div><progress style="width:16em;margin-right:.8em;vertical-align:middle"%s></progress>%s</div>`,
		extent, html.EscapeString(r.String()))
	bar := display.MakeData3(display.MIMETypeHTML, r.String(), markup)
	bar.Metadata = display.MIMEMap{"crab/progress": display.MIMEMap{"text": r.String()}}
	data, _ := Renderer{}.encode(bar) // strings always encode
	return data
}
