// Package gospec tells a Go file among the names of games. It is apart from
// gofile so that the catalogue does not depend on the type checker.
package gospec

import "regexp"

var pattern = regexp.MustCompile(`(?is)^(.*?\.go)(:|$)`)

// Path is the file of a spec such as "kalah.go" or "kalah.go:seeds=4".
func Path(spec string) (path string, ok bool) {
	match := pattern.FindStringSubmatch(spec)
	if match == nil {
		return "", false
	}
	return match[1], true
}
