package terminal

import (
	"fmt"
	"io"
	"strings"

	"github.com/crab/crab/internal/base/words"
)

// Say writes a message of one or more lines, with its control characters made visible.
func Say(w io.Writer, message string) {
	for line := range strings.SplitSeq(strings.TrimRight(message, "\n"), "\n") {
		fmt.Fprintln(w, words.Visible(strings.ReplaceAll(line, "\t", "    ")))
	}
}
