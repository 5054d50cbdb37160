package limit

import (
	"os"
	"path"
	"strconv"
	"strings"
	"sync"
)

// assumedMemory stands in on systems without /proc.
const assumedMemory = 4 << 30

// availableMemory is the least that the machine, the control groups and the
// address-space limit leave to this process.
var availableMemory = sync.OnceValue(func() int64 {
	kib, ok := numberAfter("/proc/meminfo", "MemAvailable:")
	if !ok {
		return assumedMemory
	}
	available := kib << 10
	files := []string{"/sys/fs/cgroup/memory/memory.limit_in_bytes", "/sys/fs/cgroup/memory.max"}
	for group := wordAfter("/proc/self/cgroup", "0::"); len(group) > 1; group = path.Dir(group) {
		files = append(files, path.Join("/sys/fs/cgroup", group, "memory.max"))
	}
	for _, file := range files {
		if bytes, ok := numberAfter(file, ""); ok {
			available = min(available, bytes)
		}
	}
	if bytes, ok := numberAfter("/proc/self/limits", "Max address space"); ok {
		mapped, _ := numberAfter("/proc/self/status", "VmSize:")
		available = min(available, max(bytes-mapped<<10, 64<<20))
	}
	return available
})

func numberAfter(file, prefix string) (int64, bool) {
	n, err := strconv.ParseInt(wordAfter(file, prefix), 10, 64)
	return n, err == nil
}

func wordAfter(file, prefix string) string {
	data, err := os.ReadFile(file)
	if err != nil {
		return ""
	}
	for line := range strings.Lines(string(data)) {
		if rest, ok := strings.CutPrefix(line, prefix); ok {
			if fields := strings.Fields(rest); len(fields) > 0 {
				return fields[0]
			}
		}
	}
	return ""
}
