// Package slow keeps "go test" short. What takes long runs only with -tags slow.
package slow

import "testing"

// Skip skips a test unless the slow ones are wanted.
func Skip(t testing.TB) {
	t.Helper()
	if !wanted {
		t.Skip("needs -tags slow")
	}
}

// Choose is quick in an ordinary run, and thorough with the slow tests.
func Choose[T any](quick, thorough T) T {
	if wanted {
		return thorough
	}
	return quick
}
