package cluster

import (
	"embed"

	"github.com/crab/crab/cluster/internal/work"
)

// source is this module's. An installed crab-cluster compiles users' Go files against it, with no checkout.
//
//go:embed go.mod go.sum *.go internal
var source embed.FS

func init() { work.Source = source }
