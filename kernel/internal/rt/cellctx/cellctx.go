// Package cellctx holds the ctx of cells, apart from package rt so that only
// those that use it link package context.
package cellctx

import (
	"context"
	"sync/atomic"
)

// Current is the context of the latest cell, which an interrupt cancels.
var Current atomic.Pointer[context.Context]
