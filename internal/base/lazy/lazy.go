// Package lazy puts off work that every program with a game would otherwise do at its start.
package lazy

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression when it is first needed.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
