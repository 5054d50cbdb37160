package runs

import (
	"cmp"
	"slices"
)

// Store keeps the pages of runs: in memory while there is room, and else on disk.
type Store struct {
	disk disk

	memory
	// runs is under the lock of memory.
	runs map[*Run]struct{}
}

// slot is where a page is.
type slot struct {
	// page is nil unless it is in memory.
	page Page
	// size is 0 unless it is on disk.
	size   int
	offset int64
}

// NewStore may hold so many bytes in memory, and so many in a folder.
func NewStore(memoryBytes int64, folder string, diskBytes int64) *Store {
	return &Store{
		memory: memory{room: memoryBytes, idle: map[int][]Page{}},
		disk:   disk{folder: folder, limit: diskBytes},
		runs:   map[*Run]struct{}{},
	}
}

// Close removes the pages on disk. If it is not called, that happens once nothing refers to the store.
func (s *Store) Close() { s.disk.close() }

func (s *Store) register(r *Run) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.runs[r] = struct{}{}
}

func (s *Store) forget(r *Run) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.runs, r)
}

func (s *Store) keep(keys []uint64, words int, isSorted bool) (slot, error) {
	p := encode(keys, words, isSorted, s.allocate)
	if s.take(cap(p)) {
		return slot{page: p}, nil
	}
	defer s.recycle(p, false)
	return s.spill(p)
}

func (s *Store) spill(p Page) (slot, error) {
	offset, err := s.disk.write(p)
	if err != nil {
		return slot{}, err
	}
	return slot{size: len(p), offset: offset}, nil
}

func (s *Store) drop(at *slot) {
	old := *at
	*at = slot{}
	if old.page != nil {
		s.recycle(old.page, true)
	}
	if old.size > 0 {
		s.disk.free(old.offset, old.size)
	}
}

// MakeRoom moves pages to disk until there is room for so many bytes, or there are none left to move.
// It spares the runs that are named. No run may be in use.
func (s *Store) MakeRoom(bytes int64, poll func() error, spared ...*Run) error {
	for r := range s.runs {
		if s.room >= bytes {
			break
		}
		if !slices.Contains(spared, r) {
			if err := s.evict(r, bytes, poll); err != nil {
				return err
			}
		}
	}
	return nil
}

// Reserve is MakeRoom, and counts the bytes as held. It reports false if they do not fit even so.
func (s *Store) Reserve(bytes int64, poll func() error) (bool, error) {
	err := s.MakeRoom(bytes, poll)
	s.Trim()
	return err == nil && s.take(int(bytes)), err
}

func (s *Store) evict(r *Run, wanted int64, poll func() error) error {
	for page := 0; page < len(r.slots) && s.room < wanted; page++ {
		at := &r.slots[page]
		if at.page == nil {
			continue
		}
		var moved slot
		err := poll()
		if err == nil && r.source == nil {
			moved, err = s.spill(at.page)
		}
		if err != nil {
			return err
		}
		s.drop(at)
		*at = moved
	}
	return nil
}

// Load brings a run that will be read all over into memory, as far as it fits in the place of others.
// No run may be in use.
func (s *Store) Load(poll func() error, r *Run) error {
	var buf Page
	for page := range r.slots {
		at := &r.slots[page]
		if at.page != nil {
			continue
		}
		v, err := r.view(page, &buf)
		size := capacityFor(len(v.Page))
		if err == nil && s.room < int64(size) { // room for the rest is made at once
			err = s.MakeRoom(int64(size)*int64(len(r.slots)-page), poll, r)
		}
		if err = cmp.Or(err, poll()); err != nil || !s.take(size) {
			return err
		}
		s.drop(at)
		at.page = s.allocate(len(v.Page))
		copy(at.page, v.Page)
	}
	return nil
}
