package cluster

import (
	"context"
	"errors"
	"fmt"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/cluster/internal/work"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/base/words"
)

var errFailedCheck = errors.New("it fails its check")

// clean deletes a job's shards, if the table that was written from them passes its check.
func (a *app) clean(ctx context.Context, path string, solved *dst.Solution[dst.Board], shards *blobstore.Folder) error {
	checked, err := checkTable(ctx, path, solved)
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("%w; %s is written, and no shard is deleted", whyStopped(ctx), path)
	case errors.Is(err, dst.ErrLimit):
		return fmt.Errorf("wrote %s, but cannot check it: %w; no shard is deleted", path, err)
	case err != nil:
		return fmt.Errorf("wrote %s, but %w: %w; no shard is deleted from %s", path, errFailedCheck, err, shards.Place)
	}
	a.say(fmt.Sprintf("wrote %s, and checked every block and %s", path, checked))
	cleaned, err := work.Clean(ctx, shards, path)
	if err != nil && ctx.Err() != nil {
		err = whyStopped(ctx)
	}
	if err != nil {
		return fmt.Errorf("%w; the table %s is kept, and shards are left in %s", err, path, shards.Place)
	}
	message := fmt.Sprintf("deleted %s (%s) from %s",
		words.Count(cleaned.Deleted, "file", "files"), words.Bytes(cleaned.Bytes), shards.Place)
	if cleaned.Kept > 0 {
		message += ", and left " + words.Count(cleaned.Kept, "entry that is", "entries that are") + " not the job's"
	}
	a.say(message)
	return nil
}

// whyStopped is the time limit or an interrupt.
func whyStopped(ctx context.Context) error {
	if cause := context.Cause(ctx); errors.Is(cause, dst.ErrLimit) {
		return cause
	}
	return errors.New("interrupted")
}
