// Package work cuts a solve into steps, and a step into tasks that can run on
// different machines. It knows nothing of Temporal.
//
// A step's plan and a task's result are files whose bytes follow from the job
// alone. Whoever finds one whole has nothing to do, so anything may be run twice,
// and a damaged file is mended by going through the steps again.
package work

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/catalog"
	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/base/version"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/gobuild/toolchain"
)

// Job says what to solve, and where the files go.
type Job struct {
	Version string
	// Game is a name with options, and Position is empty for its usual start.
	Game, Position string
	LowestTrap     bool
	// Digest is that of the game as the client has it.
	Digest string
	Store  string
}

// layout changes with the files or the steps.
const layout = 1

// Version is the release, and a digest of the library's source: two builds
// between releases may differ too.
var Version = sync.OnceValue(func() string {
	return fmt.Sprintf("%s+%.8s", version.Number, toolchain.Digest(fmt.Appendln(nil, layout, toolchain.LibraryDigest())))
})

// NewJob describes a task of package dst.
func NewJob(game, position, store string, task indexed.Task) (Job, error) {
	digest, err := task.Digest()
	return Job{Version(), game, position, task.LowestTrap, hex.EncodeToString(digest), store}, err
}

var unsafeInName = regexp.MustCompile(`[^a-z0-9]+`)

func (j Job) name(parts ...string) string {
	plain := unsafeInName.ReplaceAllString(strings.ToLower(j.Game), "-")
	digest := sha256.Sum256(fmt.Appendf(nil, "%q", append(parts, j.Version, j.Game, j.Digest)))
	return fmt.Sprintf("%.48s-%x", plain, digest[:8])
}

// ID is the same for two commands that ask for the same work in the same store.
func (j Job) ID() string { return "crab-" + j.name(j.Store) }

// Open opens the job's folder.
func (j Job) Open(ctx context.Context) (*blobstore.Shelf, error) {
	return blobstore.Open(ctx, j.Store, j.name())
}

// The client writes this file, so a worker that lacks it has another store.
const jobFile = "job"

// Announce is the client's first write.
func (j Job) Announce(ctx context.Context, s *blobstore.Shelf) error {
	return blobstore.Write(ctx, s, jobFile, j.Game, nil)
}

// Refusal says why a worker does not take a job, as the end of a sentence about the worker.
type Refusal string

func (r Refusal) Error() string { return string(r) }

var errFound = errors.New("the task is found")

// task makes the job's task from this program's games, or refuses.
func (j Job) task(ctx context.Context, games catalog.Catalog) (task indexed.Task, err error) {
	if j.Version != Version() {
		return task, Refusal(fmt.Sprintf("is of version %s, and the job of %s", Version(), j.Version))
	}
	game, err := OpenNamed(ctx, games, j.Game)
	if err != nil {
		return task, Refusal(fmt.Sprintf("does not have the game: %v", err))
	}
	ctx = indexed.WithDelegate(ctx, func(found indexed.Task) (indexed.Labeller, error) {
		task = found
		return nil, errFound
	})
	rule := dst.WithZ(map[bool]dst.ZRule{true: dst.ZMin}[j.LowestTrap])
	var start analysis.Position
	if game.Audit = nil; j.Position == "" {
		_, err = game.Solve(ctx, rule)
	} else if start, err = game.Position(ctx, j.Position, ""); err == nil {
		_, err = game.SolveFrom(ctx, start, rule)
	}
	if !errors.Is(err, errFound) {
		return task, Refusal(fmt.Sprintf("has another game of the name %s: %v", j.Game, err))
	}
	if own, err := NewJob(j.Game, j.Position, j.Store, task); err != nil || own != j {
		return task, Refusal(fmt.Sprintf("has another game of the name %s: its rules or its index differ", j.Game))
	}
	return task, nil
}

// OpenNamed opens a game of the catalogue, and never a file: a worker has none of the client's.
func OpenNamed(ctx context.Context, games catalog.Catalog, spec string) (*analysis.Game, error) {
	name, _, _ := strings.Cut(spec, ":")
	var names []string
	for _, entry := range games {
		if names = append(names, entry.Name); strings.EqualFold(entry.Name, strings.TrimSpace(name)) {
			return games.Open(ctx, spec)
		}
	}
	if strings.ContainsAny(name, `./\`) {
		return nil, fmt.Errorf("%s is a file, and a cluster solves only games that are compiled into it; for a game in Go, write a main that calls cluster.Main", name)
	}
	return nil, fmt.Errorf("there is no game %q; name one of %s", name, strings.Join(names, ", "))
}
