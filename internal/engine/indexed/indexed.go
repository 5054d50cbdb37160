// Package indexed is the engine that users know as "tuned". It solves a game that
// numbers its positions, tier by tier, and keeps no boards and no bridges.
//
// A forward pass marks the slots that the starts reach, with one bit each (reach.go).
// The tiers are then labelled from the last to the first, with two bytes a slot: in one
// sweep if every move leaves the tier (sweep.go), and else backwards by reverse moves
// (loops.go, draws.go). A finished tier goes to the archive in blocks (blocks.go), and is
// read back when an earlier one needs it (resident.go).
//
// Time is linear in the bridges. Nothing here knows the board type, so a notebook compiles none of it.
package indexed

import (
	"github.com/crab/crab/internal/engine"
)

// Backend implements [engine.Backend].
type Backend struct {
	task *Task
	// solver is nil unless Estimate has begun the forward pass.
	solver *Solver
}

// Estimate judges a game from the sizes of its tiers. If those leave it open whether the job is
// small, it counts the slots that the start reaches until that is clear. Label goes on from there.
func (b *Backend) Estimate(job *engine.Job) (_ engine.Size, err error) {
	b.task, err = NewTask(job)
	if err != nil {
		return engine.Size{}, err
	}
	if err := b.task.checkMemory(); err != nil {
		return engine.Size{}, err
	}
	if guess, ok := b.task.guessSize(); ok && job.IsSmall(guess) {
		return guess, nil
	}
	solver := b.task.NewSolver(job.Config)
	err = solver.reachWhile(func() bool { return job.IsSmall(b.task.Size(solver.slots)) })
	size := b.task.Size(solver.slots)
	if err == nil && !job.IsSmall(size) {
		b.solver = solver
	}
	return size, err
}

// Label implements [engine.Backend].
func (b *Backend) Label(job *engine.Job) (engine.Table, error) {
	solver := b.solver
	b.solver = nil // should this fail, its memory is for the next backend
	if solver == nil {
		solver = b.task.NewSolver(job.Config)
	}
	archive := job.Archive
	if archive == nil {
		archive = engine.MemoryArchive{}
	}
	return b.task.label(solver, archive)
}

// label finishes the forward pass, and labels the tiers that the archive lacks.
func (t *Task) label(solver *Solver, archive engine.Archive) (engine.Table, error) {
	if err := solver.reachWhile(func() bool { return true }); err != nil {
		return nil, err
	}
	tiers, err := solver.labelAll(archive)
	if err != nil {
		return nil, err
	}
	return t.Table(archive, tiers)
}
