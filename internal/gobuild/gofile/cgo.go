package gofile

import (
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/crab/crab/internal/gobuild/toolchain"
)

// needsCgo is false only if this program was built without cgo and no file can need it. The new program
// then looks hosts up as this one does, and shares Go's build cache with a build of the release.
func (b *builder) needsCgo(units []*unit) bool {
	for _, u := range units {
		for _, path := range u.imports {
			if !toolchain.IsOurs(path) && !b.isStandard(path) {
				return true
			}
		}
	}
	return isBuiltWithCgo()
}

// hasCCompiler allows cgo. Few games need it, so a machine may do without.
func hasCCompiler() bool {
	_, err := exec.LookPath(strings.Fields(os.Getenv("CC") + " gcc")[0])
	return err == nil && os.Getenv("CGO_ENABLED") != "0"
}

func isBuiltWithCgo() bool {
	info, ok := debug.ReadBuildInfo()
	return !ok || !slices.Contains(info.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "0"})
}
