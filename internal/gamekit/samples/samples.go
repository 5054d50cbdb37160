// Package samples holds games as users write them, with no index. Benchmarks and tests import them,
// and "crab bench" compiles them as it does a user's file.
package samples

import "embed"

// Files has each game as NAME/NAME.go.
//
//go:embed four/four.go plainfour/plainfour.go dobutsu/dobutsu.go
var Files embed.FS
