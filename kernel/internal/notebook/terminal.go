package notebook

import (
	"regexp"
	"strings"
)

var escapeSequence = regexp.MustCompile("\x1b\\[[0-9;?]*[A-Za-z]")

// asShown is printed text as a terminal leaves it, without colours: a carriage
// return writes over its line.
func asShown(printed string) string {
	lines := strings.Split(escapeSequence.ReplaceAllString(printed, ""), "\n")
	for i, line := range lines {
		if !strings.Contains(line, "\r") {
			continue
		}
		var shown []rune
		for part := range strings.SplitSeq(line, "\r") {
			over := []rune(part)
			shown = append(over, shown[min(len(over), len(shown)):]...)
		}
		lines[i] = string(shown)
	}
	return strings.Join(lines, "\n")
}
