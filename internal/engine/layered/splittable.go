package layered

// This file joins the shards of a split solve into the journal that a local solve would write.

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/layered/runs"
)

// Assemble puts a solve that ended at this step into the job's archive, but for what is there already,
// and opens its table.
func (sp *Split) Assemble(job *engine.Job, step int) (engine.Table, error) {
	if err := sp.readPlans(step + 1); err != nil {
		return nil, err
	}
	if _, err := canResume(job); err != nil {
		return nil, err
	}
	t := &task{solver: newSolver(job), split: sp}
	defer t.store.Close()
	t.folds = sp.folds
	t.stage("fetching", 3*sp.plans.islands()) // each has a key, an ending and a label
	if err := t.saveLayers(sp.plans); err != nil {
		return nil, err
	}
	for _, l := range slices.Backward(sp.plans.layers()) {
		if err := t.saveLabels(l); err != nil {
			return nil, err
		}
	}
	return Backend{}.Label(job)
}

func (t *task) saveLayers(plans history) error {
	var before []byte
	for _, l := range plans.layers() {
		layout, err := t.split.layout(l.Layout)
		if err != nil {
			return err
		}
		n := note{Keys: l.Keys}
		for _, shard := range l.Shards {
			n.Weights |= shard.Weights
		}
		if !bytes.Equal(l.Layout, before) {
			n.Layout, before = l.Layout, l.Layout
		}
		newRun := func() *runs.Run { return t.store.NewUnweighed(layout.Words) }
		if err := t.saveShards(l, layerFile, keysPart, newRun, n); err != nil {
			return err
		}
		n = note{tally: plans.tallyOf(l)}
		if err := t.saveShards(l, layerFile, endingsPart, t.store.NewGrowingColumn, n); err != nil {
			return err
		}
	}
	return t.save(t.store.NewRun(1), note{})
}

func (t *task) saveLabels(l *foundLayer) error {
	counts := make([]engine.Counts, len(l.Shards))
	err := t.inParallel(len(counts), func(n int) (err error) {
		_, counts[n], err = openFile[engine.Counts](t.split.files.Open, l.id(n).file(labelsFile))
		return err
	})
	if err != nil {
		return err
	}
	var n note
	for _, c := range counts {
		n.Counts = n.Counts.Plus(c)
	}
	return t.saveShards(l, labelsFile, labelsPart, t.store.NewGrowingColumn, n)
}

// saveShards saves one part of the files of a layer as the next run. It holds a section at a time.
func (t *task) saveShards(l *foundLayer, kind string, part int, newRun func() *runs.Run, n note) error {
	j := &t.journal
	sections := sectionsOf(runs.PagesOf(l.Keys))
	if _, _, isSaved := j.archive.Section(j.next - sections + 1); isSaved {
		j.next -= sections
		t.done.Add(l.Keys)
		return nil
	}
	data, err := t.marshal(n)
	if err != nil {
		return err
	}
	section := newRun()
	room := sectionPages * runs.PageKeys * section.Words
	flush := func() error {
		err := cmp.Or(section.Finish(), t.saveSections(section, data))
		t.done.Add(section.Len)
		section.Free()
		section, data = newRun(), nil
		room = sectionPages * runs.PageKeys * section.Words
		return err
	}
	err = t.eachOfLayer(l, kind, part, section.Words, func(keys []uint64) error {
		for len(keys) > 0 {
			if room == 0 {
				if err := flush(); err != nil {
					return err
				}
			}
			taken := min(len(keys), room)
			if err := section.Append(keys[:taken]); err != nil {
				return err
			}
			keys, room = keys[taken:], room-taken
		}
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}
