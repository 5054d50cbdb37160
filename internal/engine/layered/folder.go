package layered

import (
	"math"
	"os"

	"github.com/shirou/gopsutil/v4/disk"

	"github.com/crab/crab/internal/engine"
)

// workFolder is where pages go that do not fit in memory.
type workFolder struct {
	path string
	// free is the room on its disk, and allowance how much of that a solve may try to use.
	free, allowance int64
}

func workFolderOf(job *engine.Job) workFolder {
	f := workFolder{path: job.WorkDir, allowance: math.MaxInt64}
	if f.path == "" { // a hopeless solve must not fill a disk that the user has not chosen
		const maxUsual = 8 << 30
		f.path, f.allowance = os.TempDir(), min(16*job.Memory.Limit(), maxUsual)
	}
	// A folder that cannot be used is an error only once it is needed.
	if usage, err := disk.Usage(f.path); err == nil {
		f.free = int64(usage.Free)
	}
	return f
}
