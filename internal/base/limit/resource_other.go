//go:build !linux

package limit

import "math"

// Other systems do not hold mapped memory to a resource limit.
func leftByResourceLimits() int64 { return math.MaxInt64 }
