package work

import (
	"embed"
	"fmt"
	"sync"

	"github.com/crab/crab/internal/base/version"
	"github.com/crab/crab/internal/gobuild/toolchain"
)

// Source is the source of this module. Go embeds a module only from its top folder, so package cluster sets it.
var Source embed.FS

// Version is the release, and a digest of the source of the library and of this module:
// two builds between releases may differ too. Users' games are no part of it.
var Version = sync.OnceValue(func() string { return versionOf(Source) })

func versionOf(source embed.FS) string {
	digest := toolchain.Digest(fmt.Appendln(nil, layout, toolchain.LibraryDigest(), toolchain.SourceDigest(source)))
	return fmt.Sprintf("%s+%.8s", version.Number, digest)
}
