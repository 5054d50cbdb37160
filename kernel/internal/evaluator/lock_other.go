//go:build !unix

package evaluator

import "context"

// lockFile is never reached, as these systems have no plugins.
func lockFile(context.Context, string) (unlock func()) { return func() {} }
