// Package stored saves a table in an archive, and is the backend that reads one back.
//
// The indexed engine saves its own tiers as it goes, each as the section of its number. Any other
// table is saved island by island (islands.go). The summary comes last, and makes the archive whole.
// docs/file-format.md describes the bytes.
package stored

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/gamekit/adapter"
)

const (
	summarySection = -1
	islandsSection = -2
	lookupSection  = -3
)

// Header is the note of the summary section.
type Header struct {
	plan
	engine.Summary
}

// Finish saves whatever of a table is not in the job's archive yet.
func Finish(job *engine.Job, table engine.Table, summary engine.Summary) error {
	if summary.Engine != engine.Tuned {
		if err := saveIslands(job, table, summary.Totals.Islands); err != nil {
			return err
		}
	}
	note, err := json.Marshal(Header{planOf(job), summary})
	if err != nil {
		return err
	}
	return job.Archive.Put(summarySection, note, nil)
}

// ReadHeader is for a finished archive.
func ReadHeader(archive engine.Archive) (h Header, err error) {
	note, _, _ := archive.Section(summarySection)
	if json.Unmarshal(note, &h) != nil || h.Mover > games.Black {
		return h, errors.New("the stored table has no summary that can be read")
	}
	return h, nil
}

// Backend implements [engine.Backend] by solving nothing.
type Backend struct {
	Header
	// SolvedFrom is nil if the game had no usual start.
	SolvedFrom *adapter.Position
}

// Open refuses an archive that was not solved for this game.
func Open(game *adapter.Game, archive engine.Archive) (_ *Backend, err error) {
	b := new(Backend)
	b.Header, err = ReadHeader(archive)
	if err != nil {
		return nil, err
	}
	if b.Start != nil {
		board, err := game.DecodeBoard(b.Start)
		if err != nil {
			return nil, engine.ErrMismatch
		}
		b.SolvedFrom = &adapter.Position{Board: board, Mover: b.Mover}
	}
	if digestPlay(game, b.SolvedFrom) != b.Digest {
		return nil, fmt.Errorf("%w: it was solved under other rules", engine.ErrMismatch)
	}
	return b, nil
}

// Estimate has no work to tell of.
func (*Backend) Estimate(*engine.Job) (engine.Size, error) { return engine.Size{}, nil }

// Label implements [engine.Backend].
func (b *Backend) Label(job *engine.Job) (engine.Table, error) {
	if b.Engine == engine.Tuned {
		return indexed.Open(job, job.Archive, b.Summary)
	}
	return openIslands(job, b.Summary), nil
}
