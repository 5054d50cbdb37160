package limit

import (
	"math"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/shirou/gopsutil/v4/mem"
)

// defaultCap makes a hopeless solve stop within about a minute, however large
// the machine.
const defaultCap = 4 << 30

// DefaultMemory is half of the free memory, and at most 4 GiB.
func DefaultMemory() int64 { return min(freeMemory()/2, granted()/2, defaultCap) }

// allowance is the limit to use when so many bytes are asked for, or the default for 0.
// Past what is granted the process would crash, where it should stop and say why.
func allowance(bytes int64) int64 {
	if bytes <= 0 {
		return DefaultMemory()
	}
	return min(bytes, granted()/8*7) // the last eighth is for what is not on the heap
}

var freeMemory = sync.OnceValue(func() int64 {
	machine, err := mem.VirtualMemory()
	if err != nil {
		return math.MaxInt64
	}
	return int64(machine.Available)
})

// granted is the least that the control group and the resource limits leave to this process.
var granted = sync.OnceValue(func() int64 {
	bytes := leftByResourceLimits()
	if group, err := memlimit.FromCgroup(); err == nil {
		bytes = min(bytes, int64(min(group, math.MaxInt64)))
	}
	return bytes
})
