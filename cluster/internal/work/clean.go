package work

import (
	"context"
	"regexp"

	"github.com/crab/crab/cluster/internal/blobstore"
)

// A job with an index has marks and labels, and one without has four kinds of file for each shard.
const (
	tierFiles  = `marks/(starts|\d[-\d/]*)`
	layerKinds = `(labels|layers|moves|successors)`
	layerFiles = `successors/starts|` + layerKinds + `/\d+/\d+`
)

// ownNames are those of all that a job writes in its folder.
var ownNames = blobstore.Names{
	Files:   regexp.MustCompile(`^(job|plans/\d+|` + tierFiles + `|` + layerFiles + `)$`),
	Folders: regexp.MustCompile(`^(plans|marks(/\d+)*|` + layerKinds + `(/\d+)?)$`),
}

// Clean deletes a job's own files from its folder, but never the table, whatever its name.
func Clean(ctx context.Context, s *blobstore.Folder, table string) (blobstore.Cleaned, error) {
	return s.Clean(ctx, ownNames, table)
}
