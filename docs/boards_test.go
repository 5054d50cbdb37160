package docs_test

import (
	"go/format"
	"regexp"
	"strings"
	"testing"
)

// Blank lines count. The package clause, the imports and the comment above them do not.
func TestTheKitsExamplesAreShort(t *testing.T) {
	limits := map[string]int{"hex.go": 25, "breakthrough.go": 40, "achi.go": 40}
	example := regexp.MustCompile(`(?s)^// (\w+\.go)\n.*?\n\)\n\n(.*)`)
	eachPage(t, func(t *testing.T, p page) {
		if !strings.HasSuffix(p.name, "boards.md") {
			return
		}
		for _, b := range p.blocks {
			parts := example.FindStringSubmatch(b.text)
			if parts == nil {
				continue
			}
			formatted, err := format.Source([]byte(b.text))
			lines := strings.Count(parts[2], "\n")
			if err != nil || string(formatted) != b.text || lines > limits[parts[1]] {
				t.Errorf("%s has %d lines, or is not as gofmt writes it (%v)", parts[1], lines, err)
			}
			delete(limits, parts[1])
		}
		if len(limits) > 0 {
			t.Errorf("the page lacks %v", limits)
		}
	})
}
