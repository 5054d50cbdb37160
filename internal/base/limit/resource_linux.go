package limit

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// arenaBytes is the most that Go's runtime may map beyond what it was asked for.
const arenaBytes = 64 << 20

// leftByResourceLimits is how much more can be mapped under "ulimit -v" and "ulimit -d".
func leftByResourceLimits() int64 {
	var allPages, dataPages, other int64
	statm, _ := os.ReadFile("/proc/self/statm") // without it, nothing counts as used
	_, _ = fmt.Sscan(string(statm), &allPages, &other, &other, &other, &other, &dataPages)
	return min(leftOf(syscall.RLIMIT_AS, allPages), leftOf(syscall.RLIMIT_DATA, dataPages))
}

func leftOf(resource int, usedPages int64) int64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(resource, &limit) != nil || limit.Cur > math.MaxInt64 {
		return math.MaxInt64
	}
	left := int64(limit.Cur) - usedPages*int64(os.Getpagesize())
	return max(left-arenaBytes, left/4, 1<<20)
}
