package layered

// This file saves the work of a solve as it goes, and reads it back.
//
// The journal is a list of runs: the keys and then the endings of each layer, an empty run of keys,
// and the labels from the last layer to the first. A solve makes the same list every time. So it goes
// on from any beginning of it, and a finished table is just the whole list. docs/file-format.md has the bytes.

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"slices"

	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/layered/packing"
	"github.com/crab/crab/internal/engine/layered/runs"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/gamekit/codec"
	"github.com/crab/crab/internal/storage/cache"
)

// sectionPages cuts a run into sections, each of which must fit in memory.
const sectionPages = 256

// note is that of a run's first section.
type note struct {
	// These two say what is folded. Only the first note has them.
	UsualImages  int  `json:"usual_images,omitempty"`
	FoldsColours bool `json:"colours_folded,omitempty"`
	// Keys, Weights and Layout are for a run of keys. Layout is left out if it is that of the layer before.
	Keys    int64        `json:"keys,omitempty"`
	Weights runs.Weights `json:"weights,omitempty,string"`
	Layout  []byte       `json:"layout,omitempty"`
	tally
}

type journal struct {
	// archive is nil if nothing is saved.
	archive engine.Archive
	// next is the section to read or write next. The numbers go down.
	next  int
	pages *cache.Cache[pageID, runs.Page]
}

// pageID is where a page is stored, and its shape.
type pageID struct {
	section, block, len, words int
	isSorted                   bool
}

func newJournal(job *engine.Job) journal {
	const (
		usualPages = 1 << 14
		pageBytes  = 6 * runs.PageKeys
	)
	load := func(id pageID) (runs.Page, error) {
		keys, err := readBlock(job.Archive, id)
		if err != nil {
			return nil, err
		}
		return runs.NewPage(keys, id.words, id.isSorted), nil
	}
	pages := cache.New(cache.Size(usualPages, pageBytes, job.Memory.Limit()/16), load)
	return journal{archive: job.Archive, next: engine.FirstJournalSection, pages: pages}
}

// canResume reports whether the job's archive holds some of its work.
// It drops the work of a solve that folded otherwise.
func canResume(job *engine.Job) (bool, error) {
	j := newJournal(job)
	first, ok, err := j.peek()
	if !ok || err != nil {
		return false, err
	}
	if folds := job.Folds(); first.UsualImages > 0 != folds.Images || first.FoldsColours != folds.Colours {
		return false, job.DropSaved()
	}
	return true, nil
}

// peek reads the next note, if it is there.
func (j *journal) peek() (n note, ok bool, err error) {
	if j.archive == nil {
		return n, false, nil
	}
	data, _, ok := j.archive.Section(j.next)
	if ok && json.Unmarshal(data, &n) != nil {
		err = engine.ErrMismatch
	}
	return n, ok, err
}

func sectionsOf(pages int) int { return max((pages+sectionPages-1)/sectionPages, 1) }

// save writes the next run.
func (s *solver) save(r *runs.Run, n note) error {
	if s.journal.archive == nil {
		return nil
	}
	data, err := s.marshal(n)
	if err != nil {
		return err
	}
	return s.saveSections(r, data)
}

// marshal is for the note of the next run.
func (s *solver) marshal(n note) ([]byte, error) {
	if s.journal.next == engine.FirstJournalSection {
		n.UsualImages, n.FoldsColours = s.folds.usualImages, s.folds.Colours
	}
	return json.Marshal(n)
}

// saveSections leaves out those that an earlier solve has left. The first has the note.
func (s *solver) saveSections(r *runs.Run, note []byte) (err error) {
	j := &s.journal
	for part := 0; part < sectionsOf(r.Pages()) && err == nil; part++ {
		if _, _, isSaved := j.archive.Section(j.next); !isSaved {
			err = s.saveSection(r, span{part * sectionPages, min((part+1)*sectionPages, r.Pages())}, note)
		}
		j.next--
		note = nil
	}
	return err
}

// saveSection writes a block for each page and, for a sorted run, one more with their first keys.
func (s *solver) saveSection(r *runs.Run, part span, note []byte) error {
	archive, isSorted := s.journal.archive, r.Firsts != nil
	blocks := make([][]byte, part.to-part.from)
	err := s.team.Do(len(blocks), func(id, n int) (err error) {
		w := s.workers[id]
		w.keys, err = w.Pages(w.keys[:0], r, part.from+n, part.from+n+1)
		w.block = appendBlock(w.block[:0], w.keys, r.Words, isSorted)
		blocks[n] = archive.Pack(w.block)
		s.store.AddGarbage(int64(cap(blocks[n])))
		return err
	})
	if err != nil {
		return err
	}
	if isSorted {
		firsts := r.Firsts[part.from*r.Words : part.to*r.Words]
		blocks = append(blocks, archive.Pack(appendBlock(nil, firsts, r.Words, true)))
	}
	return archive.Put(s.journal.next, note, blocks)
}

// appendBlock writes keys word by word. In a sorted list, each is the difference from that of the key before.
func appendBlock(block []byte, keys []uint64, words int, isSorted bool) []byte {
	for word := range words {
		var before uint64
		for i := word; i < len(keys); i += words {
			block = binary.AppendUvarint(block, keys[i]-before)
			if isSorted {
				before = keys[i]
			}
		}
	}
	return block
}

func readBlock(archive engine.Archive, id pageID) ([]uint64, error) {
	data, err := archive.Block(id.section, id.block)
	if err != nil {
		return nil, err
	}
	r := codec.Reader{Data: data}
	keys := make([]uint64, id.len*id.words)
	for word := range id.words {
		var before uint64
		for i := word; i < len(keys); i += id.words {
			keys[i] = before + r.Uint()
			if id.isSorted {
				before = keys[i]
			}
		}
	}
	if r.Bad || len(r.Data) > 0 {
		return nil, engine.ErrMismatch
	}
	return keys, nil
}

// replay takes up the runs that the archive holds whole.
func (s *solver) replay() error {
	if whole, err := s.replayKeys(); !whole {
		return err
	}
	for !s.isExplored {
		before := s.journal.next
		l := s.layers[len(s.layers)-1]
		endings, n, err := s.replayColumn(l)
		if endings == nil {
			return err
		}
		if whole, err := s.replayKeys(); !whole {
			s.journal.next = before // the layer must be expanded again
			return err
		}
		s.setEndings(l, endings, n.tally)
	}
	// A retrograde analysis makes all labels at once, from the endings.
	before := s.journal.next
	var labels []*runs.Run
	var counts []engine.Counts
	for _, l := range slices.Backward(s.layers) {
		column, n, err := s.replayColumn(l)
		if err != nil {
			return err
		}
		if column == nil {
			break
		}
		labels, counts = append(labels, column), append(counts, n.Counts)
	}
	if s.leadsBack && len(labels) < len(s.layers) {
		s.journal.next = before
		return nil
	}
	for i := range labels {
		s.setLabels(labels[i], counts[i])
	}
	return nil
}

func (s *solver) replayColumn(l *layer) (*runs.Run, note, error) {
	n, ok, err := s.journal.peek()
	if !ok || err != nil {
		return nil, n, err
	}
	return s.openRun(l.keys.Len, 1, false), n, nil
}

func (s *solver) replayKeys() (whole bool, err error) {
	n, ok, err := s.journal.peek()
	if !ok || err != nil {
		return false, err
	}
	layout := s.layout
	if n.Layout != nil {
		layout, _ = packing.Read(n.Layout, adapter.BoardType(s.game), s.folds.markBits())
	}
	if layout == nil || n.Keys < 0 || n.Keys == 0 && len(s.layers) == 0 {
		return false, engine.ErrMismatch
	}
	first := s.journal.next
	keys := s.openRun(n.Keys, layout.Words, true)
	if keys == nil {
		return false, nil
	}
	keys.Weights = n.Weights
	for from := 0; from < keys.Pages(); from += sectionPages {
		pages := min(keys.Pages()-from, sectionPages)
		firsts, err := readBlock(s.journal.archive, pageID{first - from/sectionPages, pages, pages, layout.Words, true})
		if err = cmp.Or(err, s.job.Meter.Err()); err != nil {
			return false, err
		}
		keys.Firsts = append(keys.Firsts, firsts...)
	}
	s.layout = layout
	s.folds.usualImages = max(s.folds.usualImages, n.UsualImages)
	s.addLayer(keys)
	return true, nil
}

// openRun moves past the next run. It is nil unless all its sections are there.
func (s *solver) openRun(keys int64, words int, isSorted bool) *runs.Run {
	first, pages := s.journal.next, s.journal.pages
	sections := sectionsOf(runs.PagesOf(keys))
	if _, _, ok := s.journal.archive.Section(first - sections + 1); !ok {
		return nil
	}
	s.journal.next -= sections
	return s.store.OpenRun(words, keys, func(page int) (runs.Page, error) {
		length := int(min(keys-int64(page)*runs.PageKeys, runs.PageKeys))
		return pages.Get(pageID{first - page/sectionPages, page % sectionPages, length, words, isSorted})
	})
}
