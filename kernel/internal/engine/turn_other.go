//go:build !unix

package engine

import "context"

// takeTurn is never reached, as these systems have no plugins.
func takeTurn(context.Context, string) (done func()) { return func() {} }
