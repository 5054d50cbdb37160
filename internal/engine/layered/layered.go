// Package layered is the engine for large games with no index. It needs only the three methods.
//
// Boards are packed into keys (package packing). The islands at each depth, a layer, are a sorted
// run of keys (package runs), in which an island's rank is its index. Nothing is hashed and no
// bridge is kept, so an island takes some 6 bytes, and a run that is not in use can lie on disk.
//
// A forward pass finds the layers (explore.go). If every bridge leads to the next layer, they are
// labelled from the last to the first (sweep.go). Otherwise the bridges are reversed by sorting
// (reverse.go), for a retrograde analysis (retrograde.go, draws.go). Either way the game is asked
// for its moves twice. Each step is saved as it ends, and is not done again (journal.go).
//
// Nothing here knows the board type, so a notebook compiles none of it.
package layered

import (
	"errors"
	"fmt"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/engine"
)

// Backend implements [engine.Backend].
type Backend struct{}

const (
	// largeIslands is where this engine takes over from the compact one.
	largeIslands = 500_000
	// minLayer is the mean size of layer below which sorting gains nothing.
	minLayer = 256
	// islandBytes is less than any island takes.
	islandBytes = 3
)

// Estimate cannot tell the size of a game, so it asks for a trial, unless some of the work is saved already.
func (Backend) Estimate(job *engine.Job) (engine.Size, error) {
	if job.Memory.Limit() < minMemory {
		err := limit.Errorf("the layered path needs a memory limit of at least %s", words.Bytes(minMemory))
		return engine.Size{}, engine.Unsuited{Reason: err}
	}
	if isBegun, err := canResume(job); isBegun || err != nil {
		return engine.Size{Slots: engine.Unbounded}, err
	}
	_, diskBytes, err := workFolder(job)
	// The compact engine must leave memory for the handing over.
	compactBytes := int64(job.Game.BoardType().Size()) + 32
	return engine.Size{Trial: &engine.Trial{
		MaxIslands: min(largeIslands, job.Memory.Limit()/4/compactBytes),
		MinLayer:   minLayer,
		Room:       (job.Memory.Limit() + diskBytes) / islandBytes,
	}}, err
}

// Label implements [engine.Backend].
func (Backend) Label(job *engine.Job) (engine.Table, error) {
	s, err := newSolver(job)
	if err != nil {
		return nil, err
	}
	summary, err := s.solve()
	if err == nil {
		return newTable(s, summary), nil
	}
	s.store.Close()
	if errors.Is(err, limit.ErrReached) {
		err = fmt.Errorf("%w after finding %s", err, words.Count(s.islands, "island", "islands"))
	}
	return nil, err
}

// Open reads the table of a finished archive.
func Open(job *engine.Job, summary engine.Summary) (engine.Table, error) {
	stored := *job
	stored.Symmetry, stored.FoldColours = summary.Symmetry, summary.FoldColours
	if summary.FoldColours && !job.Game.ColourBlind() {
		return nil, engine.ErrMismatch
	}
	s, err := newSolver(&stored)
	if err == nil {
		err = s.replay()
	}
	if err == nil && (!s.isExplored || s.unlabelled > 0 || s.islands != summary.Totals.Islands) {
		err = engine.ErrMismatch
	}
	if err != nil {
		return nil, err
	}
	return newTable(s, summary), nil
}
