package layered

// This file labels the shards of a split solve.
//
// In a sweep, a task also writes, for each shard of the layer before, the labels of that one's successors.
// So each task reads just what it needs, and none asks the game anything.

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/layered/runs"
)

// label is for a shard of a game in which no bridge leads back.
func (sp *Split) label(config engine.Config, plans history, depth, shard int) error {
	layers := plans.layers()
	id := layers[depth].id(shard)
	if isDone, err := sp.areWhole(id.file(labelsFile)); isDone || err != nil {
		return err
	}
	sp.tell("labelling " + shardName(id, len(layers[depth].Shards)))
	t := sp.newTask(config, shardShare)
	defer t.store.Close()
	f, err := sp.files.Open(id.file(layerFile))
	if err != nil {
		return err
	}
	endings, err := t.importColumns(f, endingsPart)
	if err != nil {
		return err
	}
	moves, arrivals, err := t.readMoves(id)
	if err != nil {
		return err
	}
	next := t.store.NewGrowingColumn()
	if depth+1 < len(layers) {
		if err := t.readAnswers(next, layers[depth+1], shard); err != nil {
			return err
		}
	}
	t.addLayer(t.store.NewColumn(endings[0].Len)) // a sweep needs no keys
	l := t.layers[0]
	t.setEndings(l, endings[0], tally{})
	if err := t.labelFrom(moves, next); err != nil {
		return err
	}
	answers, err := t.answer(arrivals, l.labels)
	if err != nil {
		return err
	}
	blocks, err := t.exportEach(append(answers, l.labels)...)
	if err != nil {
		return err
	}
	return writeFile(sp.files, id.file(labelsFile), l.Counts, blocks[len(answers):], blocks[:len(answers)])
}

func (t *task) readMoves(id shardID) (moves layerMoves, arrivals []*runs.Run, _ error) {
	f, note, err := openFile[movesNote](t.split.files.Open, id.file(movesFile))
	if err != nil {
		return nil, nil, err
	}
	columns, err := t.importColumns(f, batchesPart)
	if err != nil {
		return nil, nil, err
	}
	for _, n := range note {
		part := spanMoves{span: span{n.From, n.To}}
		for range n.Batches {
			part.batches = append(part.batches, &batch{sizes: columns[0], moves: columns[1], ranks: columns[2]})
			columns = columns[3:]
		}
		moves = append(moves, part)
	}
	arrivals, err = t.importColumns(f, arrivalsPart)
	return moves, arrivals, err
}

// readAnswers fills a column with the labels of the successors of a shard.
func (t *task) readAnswers(column *runs.Run, next *foundLayer, shard int) error {
	blocks := make([][]byte, len(next.Shards))
	err := t.inParallel(len(blocks), func(n int) error {
		f, err := t.split.headers.Get(next.id(n).file(labelsFile))
		if err != nil {
			return err
		}
		own, err := f.Blocks(answersPart, shard, shard+1)
		copy(blocks[n:], own)
		return err
	})
	if err != nil {
		return err
	}
	return cmp.Or(eachPage(blocks, 1, column.Append), column.Finish())
}

// answer makes a column of labels for each of ranks.
func (t *task) answer(ranks []*runs.Run, labels *runs.Run) ([]*runs.Run, error) {
	answers := make([]*runs.Run, len(ranks))
	return answers, t.team.Do(len(ranks), func(id, n int) (err error) {
		w := t.workers[id]
		answers[n] = t.store.NewColumn(ranks[n].Len)
		for page := 0; page < ranks[n].Pages() && err == nil; page++ {
			if w.ranks, err = w.Pages(w.ranks[:0], ranks[n], page, page+1); err != nil {
				return err
			}
			w.values, err = w.Gather(w.values, labels, w.ranks)
			err = cmp.Or(err, answers[n].SetPages(page, w.values))
		}
		return err
	})
}

// labelAll makes the retrograde analysis of a game whose bridges lead back.
func (sp *Split) labelAll(config engine.Config, plans history) error {
	var names []string
	for _, l := range plans.layers() {
		for shard := range l.Shards {
			names = append(names, l.id(shard).file(labelsFile))
		}
	}
	if isDone, err := sp.areWhole(names...); isDone || err != nil {
		return err
	}
	sp.tell(fmt.Sprintf("labelling all %s islands, since bridges lead back", words.Number(plans.islands())))
	sp.Forget()
	t := sp.newTask(config, 1)
	defer t.store.Close()
	defer t.spare.Close()
	err := t.labelAll(plans)
	if _, isOfDisk := errors.AsType[runs.DiskError](err); isOfDisk || !errors.Is(err, limit.ErrReached) {
		return err
	}
	return limit.Errorf("its bridges do not all lead to the next layer, so one worker must label all its %s islands, "+
		"and needs a memory limit of %s for that", words.Number(plans.islands()), words.Bytes(t.memoryToLabel(plans)))
}

func (t *task) labelAll(plans history) (err error) {
	if plans.islands() > numberedRoom(t.job) {
		return t.job.Memory.Exceeded()
	}
	layers := plans.layers()
	t.stage("fetching", plans.islands())
	for _, l := range layers {
		if t.layout, err = t.split.layout(l.Layout); err != nil {
			return err
		}
		keys, endings := t.store.NewRun(t.layout.Words), t.store.NewGrowingColumn()
		if err := t.eachOfLayer(l, layerFile, keysPart, keys.Words, keys.Append); err != nil {
			return err
		}
		if err := t.eachOfLayer(l, layerFile, endingsPart, 1, endings.Append); err != nil {
			return err
		}
		if err := cmp.Or(keys.Finish(), endings.Finish()); err != nil {
			return err
		}
		t.addLayer(keys)
		t.setEndings(t.layers[l.Depth], endings, plans.tallyOf(l))
		t.done.Store(t.islands)
	}
	if err := t.retrograde(); err != nil {
		return err
	}
	for _, l := range layers {
		if err := t.writeLabels(l, t.layers[l.Depth].labels); err != nil {
			return err
		}
	}
	return nil
}

// writeLabels cuts those of a layer into its shards.
func (t *task) writeLabels(l *foundLayer, labels *runs.Run) (err error) {
	w, page := t.workers[0], 0
	var rest []uint64
	for i, shard := range l.Shards {
		column := t.store.NewGrowingColumn()
		var counts engine.Counts
		for left := shard.Len; left > 0 && err == nil; {
			if len(rest) == 0 {
				w.codes, err = w.Pages(w.codes[:0], labels, page, page+1)
				rest, page = w.codes, page+1
			}
			codes := rest[:min(int64(len(rest)), left)]
			rest, left = rest[len(codes):], left-int64(len(codes))
			counts = counts.Plus(countCodes(codes))
			err = cmp.Or(err, column.Append(codes))
		}
		if err := cmp.Or(err, column.Finish()); err != nil {
			return err
		}
		blocks, err := t.exportEach(column)
		if err != nil {
			return err
		}
		if err := writeFile(t.split.files, l.id(i).file(labelsFile), counts, blocks); err != nil {
			return err
		}
	}
	return nil
}

// memoryToLabel is a round limit under which labelAll has room, on so many cores as here. It is above the one in force.
func (t *task) memoryToLabel(plans history) int64 {
	const (
		// Each island has a cell, and a place in some runs, whose pages on disk take a little memory too.
		islandBytes = cellBytes + 0.5
		// Each key that one layer reaches has a target, and a bridge has a place in a run.
		targetBytes, bridgeBytes = 5, 0.2
	)
	var widest, bridges int64
	for _, p := range plans[1:] {
		widest, bridges = max(widest, p.Found.Arrived), bridges+p.Found.Bridges
	}
	need := islandBytes*float64(plans.islands()) + targetBytes*float64(widest) + bridgeBytes*float64(bridges)
	unit := int64(16 << 20)
	for memory := 2 * unit; ; memory += unit {
		if memory == 1<<30 {
			unit = 1 << 30
		}
		// A quarter of the room is for sorting.
		if memory > t.job.Memory.Limit() && 0.75*float64(budgetOf(memory, t.job.Cores).room) >= need {
			return memory
		}
	}
}
