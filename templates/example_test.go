package templates_test

import (
	"fmt"
	"io/fs"

	"github.com/crab/crab/templates"
)

// A folder of your own may hold a file of any of these names.
func Example() {
	pages, _ := fs.Glob(templates.Files, "*.html")
	fmt.Println(pages)
	// Output: [blocks.html cell.html explorer.html fragment.html live.html notebook.html report.html trace.html]
}
