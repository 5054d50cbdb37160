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
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/stored"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Job says what to solve, and where the files go. It can gain no field: a worker of an earlier version
// may run the workflow, and would drop it. What else there is to say goes in [Method].
type Job struct {
	Version string
	// Game is a name with options. Position is for people, and empty for the usual start.
	Game, Position string
	LowestTrap     bool
	// Digest is that of the game as the client has it.
	Digest string
	Store  string
}

// For completes a job that has its names with what a solve says of the game.
func (j Job) For(solve *Solve) (Job, error) {
	digest, err := solve.digest(stored.Plan(solve.job))
	j.LowestTrap, j.Digest = solve.job.LowestTrap, hex.EncodeToString(digest)
	return j, err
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
func (j Job) Open(ctx context.Context) (*blobstore.Folder, error) {
	return blobstore.Open(ctx, j.Store, j.name())
}

// The client writes this file, so a worker that lacks it has another store.
const jobFile = "job"

// Announce is the client's first write. It fails if the store would deny a job's requests.
func (j Job) Announce(ctx context.Context, s *blobstore.Folder, method Method) error {
	if err := blobstore.Write(ctx, s, jobFile, method, nil); err != nil {
		return err
	}
	return s.Probe(ctx, jobFile)
}

// openAnnounced refuses the job if the client's file is missing, or the store denies this worker what it allowed
// the client.
func (j Job) openAnnounced(ctx context.Context) (*blobstore.Folder, error) {
	folder, err := j.Open(ctx)
	if err != nil {
		return nil, Refusal(err.Error())
	}
	if err = folder.Probe(ctx, jobFile); err == nil {
		return folder, nil
	}
	_ = folder.Close()
	switch {
	case blobstore.IsMissing(err):
		return nil, Refusal(fmt.Sprintf("does not share the client's store: %v", err))
	case blobstore.IsDenied(err):
		return nil, Refusal(err.Error())
	}
	return nil, err
}

// IsBegun reports whether the store still has the job's first plan.
func (j Job) IsBegun(ctx context.Context) bool {
	folder, err := j.Open(ctx)
	if err != nil {
		return false
	}
	defer folder.Close()
	_, err = blobstore.Read[json.RawMessage](ctx, folder, planFile(0))
	return err == nil
}

// Refusal says why a worker does not take a job, as the end of a sentence about the worker.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// solveOf makes the solve that the client has announced, or refuses.
func (j Job) solveOf(ctx context.Context, game *analysis.Game, s *blobstore.Folder, memory *limit.Memory,
) (*Solve, error) {
	file, err := blobstore.Read[Method](ctx, s, jobFile)
	if blobstore.IsDamage(err) { // no task can make it again
		return nil, Refusal(fmt.Sprintf("cannot read the job: %v; run the solve command again", err))
	}
	if err != nil {
		return nil, err
	}
	config := engine.Config{
		LowestTrap: j.LowestTrap, Symmetry: file.Note.Symmetry, FoldColours: file.Note.FoldColours,
		Workers: 1, Cores: 1, Memory: memory, Meter: progress.Start(ctx, "", 0),
	}
	solve, err := j.sameSolve(adapter.Behind(game.Untyped()), file.Note, config)
	if err != nil && !errors.Is(err, limit.ErrReached) {
		return nil, Refusal(fmt.Sprintf("has another game of the name %s: %v", j.Game, err))
	}
	return solve, err
}

// sameSolve fails unless the game is the same as the client's.
func (j Job) sameSolve(game *adapter.Game, method Method, config engine.Config) (_ *Solve, err error) {
	defer adapter.Catch(&err)
	job := &engine.Job{Game: game, Config: config}
	if method.Start != nil {
		board, err := game.DecodeBoard(method.Start)
		if err != nil {
			return nil, err
		}
		job.Start = &adapter.Position{Board: board, Mover: method.Mover}
	}
	solve, err := NewSolve(job, method.Engine)
	if err != nil {
		return nil, err
	}
	own, err := j.For(solve)
	if err == nil && own != j {
		err = errors.New("its rules or its index differ")
	}
	return solve, err
}
