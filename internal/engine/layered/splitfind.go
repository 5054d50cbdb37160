package layered

// This file is a task of the forward pass of a split solve.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/layered/packing"
	"github.com/crab/crab/internal/engine/layered/runs"
)

// find makes a shard of the layer of the last plan, and counts its islands.
func (sp *Split) find(config engine.Config, plans history, number int) (int64, error) {
	id, p := shardID{len(plans) - 1, number}, plans[len(plans)-1]
	isDone, err := sp.areWhole(id.file(successorsFile), id.file(layerFile), id.file(movesFile))
	if err != nil {
		return 0, err
	}
	if isDone {
		_, note, err := openFile[successorsNote](sp.files.Open, id.file(successorsFile))
		return note.Keys, err
	}
	sp.tell("finding the islands of " + shardName(id, p.Tasks))
	t := sp.newTask(config, shardShare)
	defer t.store.Close()
	if t.layout, err = sp.layout(p.Layout); err != nil {
		return 0, err
	}
	return t.find(plans, id)
}

func shardName(id shardID, shards int) string {
	if shards == 1 {
		return fmt.Sprintf("layer %d", id.depth)
	}
	return fmt.Sprintf("layer %d, shard %d of %d", id.depth, id.task+1, shards)
}

func (t *task) find(plans history, id shardID) (int64, error) {
	p := plans[id.depth]
	keyRange := p.rangeOf(id.task, t.layout.Words)
	pieces, err := t.readSuccessors(plans.sources(), keyRange)
	if err != nil {
		return 0, err
	}
	// Moves are of use only to a sweep.
	var moveStore *runs.Store
	if !plans.leadsBack() {
		moveStore = t.store
	}
	arrived, arrivals, err := t.sorter.Join(pieces, t.layout.Words, moveStore)
	if err != nil {
		return 0, err
	}
	for _, piece := range pieces {
		piece.Free()
	}
	keys, err := t.dropKnown(arrived, plans.layers(), keyRange)
	if err != nil {
		return 0, err
	}
	note := successorsNote{Arrived: arrived.Len, Keys: keys.Len, Weights: keys.Weights}
	note.First = slices.Clone(keys.Firsts[:min(keys.Words, len(keys.Firsts))])

	l := &layer{keys: keys, layout: t.layout}
	e := &expansion{solver: t.solver, layer: l, layout: t.layout, moveStore: moveStore}
	e.endings = t.store.NewColumn(keys.Len)
	moves, learner, err := e.expandAll()
	if err != nil {
		return 0, err
	}
	if learner != nil {
		note.Seen = learner.Seen()
	}
	note.tally = moves.tally()
	reached, err := e.join(moves)
	if err != nil {
		return 0, err
	}
	if moveStore == nil {
		moves = nil
	}
	if err := t.writeMoves(id, moves, arrivals); err != nil {
		return 0, err
	}
	if err := t.writeLayer(id, keys, e.endings); err != nil {
		return 0, err
	}
	return note.Keys, t.writeSuccessors(id.file(successorsFile), &note, reached, p.Tasks)
}

func (p plan) rangeOf(task, words int) (r runs.Range) {
	if task > 0 {
		r.Low = p.Bounds[(task-1)*words:][:words]
	}
	if task < p.Tasks-1 {
		r.High = p.Bounds[task*words:][:words]
	}
	return r
}

// readSuccessors makes a run of a range of each file.
func (t *task) readSuccessors(names []string, keyRange runs.Range) ([]*runs.Run, error) {
	files, notes := make([]File, len(names)), make([]successorsNote, len(names))
	err := t.inParallel(len(names), func(n int) (err error) {
		files[n], notes[n], err = openFile[successorsNote](t.split.headers.Get, names[n])
		return err
	})
	layouts := make([]*packing.Layout, len(names))
	for n := 0; n < len(names) && err == nil; n++ {
		layouts[n], err = t.split.layout(notes[n].Layout)
	}
	if err != nil {
		return nil, err
	}
	pieces := make([]*runs.Run, len(names))
	return pieces, t.inParallel(len(names), func(n int) error {
		from, to := keyRange.Parts(widened(nil, notes[n].Firsts, layouts[n], t.layout), t.layout.Words)
		blocks, err := files[n].Blocks(0, from, to)
		if err != nil {
			return err
		}
		pieces[n] = t.store.NewUnweighed(t.layout.Words)
		var buf []uint64
		err = eachPage(blocks, layouts[n].Words, func(keys []uint64) error {
			buf = widened(buf, keys, layouts[n], t.layout)
			return pieces[n].Append(keyRange.Of(buf))
		})
		return cmp.Or(err, pieces[n].Finish())
	})
}

// writeSuccessors cuts them so finely that a task of the next step reads little beyond its range.
func (t *task) writeSuccessors(name string, note *successorsNote, reached *runs.Run, shards int) error {
	const blocksPerShard = 4
	pages := min(max(reached.Pages()/(blocksPerShard*(shards+4)), 1), keyPages)
	note.Layout, note.Successors = t.layout.Bytes(), reached.Len
	for firsts := range slices.Chunk(reached.Firsts, pages*reached.Words) {
		note.Firsts = append(note.Firsts, firsts[:reached.Words]...)
	}
	blocks, err := t.export(reached, pages)
	if err != nil {
		return err
	}
	return writeFile(t.split.files, name, note, blocks)
}

func (t *task) writeLayer(id shardID, keys, endings *runs.Run) error {
	firsts := t.store.NewUnweighed(keys.Words)
	if err := cmp.Or(firsts.Append(keys.Firsts), firsts.Finish()); err != nil {
		return err
	}
	keyBlocks, err := t.export(keys, keyPages)
	if err != nil {
		return err
	}
	others, err := t.exportEach(firsts, endings)
	if err != nil {
		return err
	}
	return writeFile(t.split.files, id.file(layerFile), struct{}{}, keyBlocks, others[:1], others[1:])
}

func (t *task) writeMoves(id shardID, moves layerMoves, arrivals []*runs.Run) error {
	note := make(movesNote, len(moves))
	for i, part := range moves {
		note[i].From, note[i].To, note[i].Batches = part.from, part.to, len(part.batches)
	}
	var columns []*runs.Run
	for _, b := range moves.batches() {
		columns = append(columns, b.sizes, b.moves, b.ranks)
	}
	blocks, err := t.exportEach(append(columns, arrivals...)...)
	if err != nil {
		return err
	}
	return writeFile(t.split.files, id.file(movesFile), note, blocks[:len(columns)], blocks[len(columns):])
}
