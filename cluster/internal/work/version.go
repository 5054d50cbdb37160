package work

import (
	"embed"
	"fmt"

	"github.com/crab/crab/internal/base/version"
	"github.com/crab/crab/internal/gobuild/toolchain"
)

// VersionOf is the release, and a digest of the source of the library and of this module:
// two builds between releases may differ too. Users' games are no part of it.
func VersionOf(source embed.FS) string {
	digest := toolchain.Digest(fmt.Appendln(nil, toolchain.LibraryDigest(), toolchain.SourceDigest(source)))
	return fmt.Sprintf("%s+%.8s", version.Number, digest)
}
