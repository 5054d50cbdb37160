// Package twins shows a table with the colours folded, for the engines that solve without.
//
// A position and its twin, which has the colours swapped and the other player to move, are
// then one island. If the table has both, the one with the lower key stands for them.
// Each answer costs two lookups, and the totals one pass over the islands.
package twins

import (
	"cmp"
	"errors"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Table implements [engine.Table].
type Table struct {
	Unfolded engine.Table
	game     *adapter.Game
	summary  engine.Summary
}

// Fold counts the totals, unless they are given.
func Fold(job *engine.Job, unfolded engine.Table, totals *engine.Totals) (*Table, error) {
	if !job.Game.ColourBlind() {
		return nil, engine.ErrMismatch
	}
	t := &Table{Unfolded: unfolded, game: job.Game, summary: unfolded.Summary()}
	t.summary.FoldColours = true
	if totals != nil {
		t.summary.Totals = *totals
		return t, nil
	}
	return t, t.count(job)
}

func (t *Table) count(job *engine.Job) (err error) {
	old := t.summary.Totals
	totals := engine.Totals{Bridges: min(old.Bridges, 0), Positions: old.Positions, WithImages: old.WithImages}
	job.Meter.Stage("folding colours", 0)
	failure := t.Each(func(e engine.Entry) bool {
		totals.Islands++
		totals.Counts.Add(e.Result, e.Mover)
		if totals.Bridges >= 0 {
			var bridges int
			bridges, err = t.countBridges(e.Position)
			totals.Bridges += int64(bridges)
		}
		err = cmp.Or(err, job.Meter.Tick(totals.Islands))
		return err == nil
	})
	t.summary.Totals = totals
	return cmp.Or(failure, err)
}

func (t *Table) countBridges(p adapter.Position) (int, error) {
	_, next := t.game.Expand(p)
	keys := make([]uint64, len(next))
	for i, to := range next {
		e, err := t.standIn(to)
		if err != nil {
			return 0, &adapter.Fault{Method: "Moves", Position: t.game.Name(p), Problem: adapter.VariesProblem}
		}
		keys[i] = e.Key
	}
	return len(adapter.Distinct(keys)), nil
}

// standIn is the entry of whichever of p and its twin stands for both.
func (t *Table) standIn(p adapter.Position) (_ engine.Entry, err error) {
	defer adapter.Catch(&err)
	own, err := t.Unfolded.Find(p)
	if err != nil && !errors.Is(err, adapter.ErrNotReached) {
		return own, err
	}
	twin, twinErr := t.Unfolded.Find(t.game.Twin(p))
	if errors.Is(twinErr, adapter.ErrNotReached) || twinErr == nil && err == nil && own.Key < twin.Key {
		return own, err
	}
	return twin, twinErr
}

// Find implements [engine.Table].
func (t *Table) Find(p adapter.Position) (engine.Entry, error) {
	e, err := t.standIn(p)
	if winner, won := e.Result.Winner(); won && e.Mover != p.Mover {
		e.Result = winner.Opponent().Wins()
	}
	e.Position = p
	return e, err
}

// Each implements [engine.Table].
func (t *Table) Each(yield func(engine.Entry) bool) (err error) {
	defer adapter.Catch(&err)
	failure := t.Unfolded.Each(func(e engine.Entry) bool {
		twin, findErr := t.Unfolded.Find(t.game.Twin(e.Position))
		if findErr != nil && !errors.Is(findErr, adapter.ErrNotReached) {
			err = findErr
			return false
		}
		return findErr == nil && twin.Key < e.Key || yield(e)
	})
	return cmp.Or(failure, err)
}

// BoardNumber differs for the two islands of one board, as the twin of each may have either mover.
func (t *Table) BoardNumber(e engine.Entry) int64 {
	standIn, _ := t.standIn(e.Position) // it was found before
	return 2*t.Unfolded.BoardNumber(standIn) - int64(games.Black-standIn.Mover)
}

// Depth implements [engine.Table].
func (t *Table) Depth(e engine.Entry) int {
	standIn, _ := t.standIn(e.Position)
	return t.Unfolded.Depth(standIn)
}

// Summary implements [engine.Table].
func (t *Table) Summary() engine.Summary { return t.summary }
