package cluster

import (
	"embed"
	"sync"

	"github.com/crab/crab/cluster/internal/work"
)

// source is this module's. An installed crab-cluster compiles users' Go files against it, with no checkout.
//
//go:embed go.mod go.sum *.go internal
var source embed.FS

// version must be the same on every machine of a job.
var version = sync.OnceValue(func() string { return work.VersionOf(source) })
