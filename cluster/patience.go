package cluster

import (
	"context"
	"time"

	"github.com/crab/crab/cluster/internal/blobstore"
)

// clientTries is more than a worker's, since nobody else can make the client's requests.
const clientTries = 5

// withPatience has the client warn of its own requests that stall for so long, and try them again.
func (a *app) withPatience(ctx context.Context, wait time.Duration) context.Context {
	warn := func(message string) { a.say("warning: " + message) }
	return blobstore.WithPatience(ctx, &blobstore.Patience{Wait: wait, Tries: clientTries, Warn: warn})
}
