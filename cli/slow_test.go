//go:build slow

package cli_test

import "testing"

// These scripts make programs of Go files. On a cold cache the first compiles all of crab once more.
func TestSlowScripts(t *testing.T) { runScripts(t, "testdata/slow") }
