package display_test

import (
	"fmt"

	"github.com/crab/crab/kernel/display"
)

// At the end of a cell, or given to Display, this is shown in bold.
func ExampleHTML() {
	bold := display.HTML("<b>P6</b>")
	fmt.Println(bold.Data[display.MIMETypeHTML])
	// Output: <b>P6</b>
}
