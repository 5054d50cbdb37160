package layered

// This file plans the steps of a split solve. A step of the forward pass has a file for its plan, which also
// tells what the step before has found. The steps that label follow from those.

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/layered/packing"
	"github.com/crab/crab/internal/engine/layered/runs"
)

// plan is that of the step whose number is the depth of the layer to find.
type plan struct {
	// Found is nil in the first.
	Found *foundLayer
	// Tasks is 0 if there is no more to find. Bounds has the key between each and the next, in Layout.
	Tasks  int
	Bounds []uint64
	Layout []byte
}

// foundLayer is what the tasks of a step have found. The last may be empty.
type foundLayer struct {
	Depth int
	// Arrived counts all that the layer before reaches, and Keys the islands.
	Arrived, Keys int64
	Layout        []byte
	// Shards leaves out those that are empty. Firsts has the first key of each.
	Shards []foundShard
	Firsts []uint64
	tally
}

type foundShard struct {
	Task    int
	Len     int64
	Weights runs.Weights
}

func (l *foundLayer) id(shard int) shardID { return shardID{l.Depth, l.Shards[shard].Task} }

// history is the plans of the first steps.
type history []plan

func (h history) upTo(steps int) history { return h[:min(steps, len(h))] }

func (h history) isExplored() bool { return len(h) > 0 && h[len(h)-1].Tasks == 0 }

// layers lists those that have islands.
func (h history) layers() (layers []*foundLayer) {
	for _, p := range h {
		if p.Found != nil && p.Found.Keys > 0 {
			layers = append(layers, p.Found)
		}
	}
	return layers
}

func (h history) islands() (sum int64) {
	for _, l := range h.layers() {
		sum += l.Keys
	}
	return sum
}

// metKnown reports whether the layer before the one found has a bridge that leads back.
func (p plan) metKnown() bool { return p.Found != nil && p.Found.Arrived > p.Found.Keys }

func (h history) leadsBack() bool { return slices.ContainsFunc(h, plan.metKnown) }

// tallyOf is for a whole history. Whether a layer leads back shows only when the next has been looked for.
func (h history) tallyOf(l *foundLayer) tally {
	t := l.tally
	t.LeadsBack = l.Depth+2 < len(h) && h[l.Depth+2].metKnown()
	return t
}

// labelledAt is the depth that a step labels, where no bridge leads back.
func (h history) labelledAt(step int) int { return len(h.layers()) - 1 - (step - (len(h) - 1)) }

// sources lists the files of the successors in which the last step finds its layer.
func (h history) sources() (names []string) {
	before := h[len(h)-1].Found
	if before == nil {
		return []string{startsFile}
	}
	for shard := range before.Shards {
		names = append(names, before.id(shard).file(successorsFile))
	}
	return names
}

// outline is for the last step of a history, or a later one if that is whole.
func (h history) outline(step int) engine.Outline {
	s := engine.Outline{Tasks: h[len(h)-1].Tasks, Labelling: h.isExplored(), Found: h.islands()}
	switch {
	case !s.Labelling:
	case h.leadsBack() && step < len(h):
		s.Tasks = 1
	case h.leadsBack():
		s.Labelled = s.Found
	default:
		depth := h.labelledAt(step)
		for _, l := range h.layers()[depth+1:] {
			s.Labelled += l.Keys
		}
		if depth >= 0 {
			s.Tasks = len(h.layers()[depth].Shards)
		}
	}
	return s
}

func planFile(step int) string { return fmt.Sprintf("plans/%d", step) }

// readPlans sees that those of the first steps are at hand, as far as they have any.
func (sp *Split) readPlans(steps int) error {
	for len(sp.plans) < steps && !sp.plans.isExplored() {
		_, p, err := openFile[plan](sp.files.Open, planFile(len(sp.plans)))
		if err != nil {
			return err
		}
		sp.plans = append(sp.plans, p)
	}
	return nil
}

// errTooManyToLabel is for a game that no one worker could label.
var errTooManyToLabel = errors.New("its bridges do not all lead to the next layer, and it has more than " +
	words.Number(maxNumbered) + " islands, which is the most that such a game can have")

// Plan plans a step, once all the tasks of the one before are done.
func (sp *Split) Plan(config engine.Config, step int) (_ engine.Outline, err error) {
	if err := sp.readPlans(step); err != nil {
		return engine.Outline{}, err
	}
	before := sp.plans.upTo(step)
	if before.isExplored() {
		return before.outline(step), nil
	}
	t := sp.newTask(config, shardShare)
	defer t.store.Close()
	var p plan
	if step == 0 {
		p, err = t.planFirst()
	} else {
		p, err = t.planAfter(before)
	}
	if err != nil {
		return engine.Outline{}, err
	}
	plans := append(slices.Clip(before), p)
	if plans.leadsBack() && plans.islands() > maxNumbered {
		return engine.Outline{}, engine.Unsuited{Reason: errTooManyToLabel}
	}
	return plans.outline(step), writeFile(sp.files, planFile(step), p)
}

func (t *task) planFirst() (plan, error) {
	t.layout = t.split.first
	roots, err := t.sortPositions(engine.Roots(t.game, t.job.Start))
	if err != nil {
		return plan{}, err
	}
	var note successorsNote
	if err := t.writeSuccessors(startsFile, &note, roots, 1); err != nil {
		return plan{}, err
	}
	return t.share(nil, t.layout, []successorsNote{note})
}

func (t *task) planAfter(before history) (plan, error) {
	depth := len(before) - 1
	notes := make([]successorsNote, before[depth].Tasks)
	err := t.inParallel(len(notes), func(n int) (err error) {
		_, notes[n], err = openFile[successorsNote](t.split.files.Open, shardID{depth, n}.file(successorsFile))
		return err
	})
	if err != nil {
		return plan{}, err
	}
	found := &foundLayer{Depth: depth, Layout: before[depth].Layout}
	for n, note := range notes {
		found.Arrived += note.Arrived
		found.Keys += note.Keys
		found.Bridges += note.Bridges
		found.Images += note.Images
		found.Firsts = append(found.Firsts, note.First...)
		if note.Keys > 0 {
			found.Shards = append(found.Shards, foundShard{n, note.Keys, note.Weights})
		}
	}
	layout, err := t.split.layout(found.Layout)
	if err != nil {
		return plan{}, err
	}
	return t.share(found, widenFor(layout, notes), notes)
}

// widenFor gives the layout that a local solve would have after the layer.
func widenFor(layout *packing.Layout, notes []successorsNote) *packing.Layout {
	if !slices.ContainsFunc(notes, func(n successorsNote) bool { return n.Seen != nil }) {
		return layout
	}
	learner := layout.Widen()
	for _, note := range notes {
		learner.Add(note.Seen)
	}
	return learner.Layout()
}

// keyBlock is about so many successors, of which the first is known.
type keyBlock struct {
	first []uint64
	keys  float64
}

// share cuts some successors into ranges that have about as many each.
func (t *task) share(found *foundLayer, layout *packing.Layout, notes []successorsNote) (plan, error) {
	var blocks []keyBlock
	var total int64
	for _, note := range notes {
		own, err := t.split.layout(note.Layout)
		if err != nil {
			return plan{}, err
		}
		each := float64(note.Successors) / float64(len(note.Firsts)/own.Words)
		for first := range slices.Chunk(widened(nil, note.Firsts, own, layout), layout.Words) {
			blocks = append(blocks, keyBlock{first, each})
		}
		total += note.Successors
	}
	p := plan{Found: found, Layout: layout.Bytes()}
	if total == 0 {
		return p, nil
	}
	slices.SortStableFunc(blocks, func(a, b keyBlock) int { return slices.Compare(a.first, b.first) })
	moves, err := t.meanMoves(layout, blocks)
	if err != nil {
		return plan{}, err
	}
	each := float64(total) / t.split.shardsFor(total*int64(layout.Words), moves)
	low, sum := blocks[0].first, 0.0
	for _, b := range blocks {
		if sum+b.keys/2 > each && !slices.Equal(b.first, low) {
			p.Bounds = append(p.Bounds, b.first...)
			low, sum = b.first, sum-each
		}
		sum += b.keys
	}
	p.Tasks = len(p.Bounds)/layout.Words + 1
	return p, nil
}

// meanMoves asks the game about the first islands of some of the blocks.
func (t *task) meanMoves(layout *packing.Layout, blocks []keyBlock) (float64, error) {
	const maxAsked = 200
	var asked, moves float64
	for i := 0; i < len(blocks) && t.job.Meter.Err() == nil; i += len(blocks)/maxAsked + 1 {
		_, next := t.game.Expand(t.workers[0].position(layout, blocks[i].first))
		asked, moves = asked+1, moves+float64(len(next))
	}
	return moves / asked, t.job.Meter.Err()
}

// shardsFor is about how many a layer should have, if so many words of keys arrive at it.
// Work of n × n units makes n shards, so that neither their number nor their size grows fast.
// A shard's moves must fit in memory, so it counts for more in a game that has many.
func (sp *Split) shardsFor(keyWords int64, moves float64) float64 {
	const usualMoves, maxUnits = 4, 256
	units := float64(keyWords) / float64(sp.shardWork) * max(moves/usualMoves, 1)
	return math.Ceil(max(math.Sqrt(units), units/maxUnits))
}
