package runs

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
)

// Store keeps the pages of runs: in memory while there is room, and else on disk.
type Store struct {
	disk disk

	mu sync.Mutex
	// room is how many more bytes fit in memory, and held how many are there.
	room, held int64
	// garbage counts the bytes that were dropped since the last collection.
	garbage int64
	runs    map[*Run]struct{}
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
func NewStore(memory int64, folder string, diskBytes int64) *Store {
	return &Store{room: memory, runs: map[*Run]struct{}{}, disk: disk{folder: folder, limit: diskBytes}}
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

// take counts bytes as held, if there is room for them.
func (s *Store) take(bytes int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if bytes > s.room {
		return false
	}
	s.room -= bytes
	s.held += bytes
	return true
}

// Release gives back memory that was held.
func (s *Store) Release(bytes int64) {
	s.mu.Lock()
	s.room += bytes
	s.held -= bytes
	s.mu.Unlock()
	s.addGarbage(bytes)
}

// addGarbage collects sooner than Go would, which lets garbage grow as large as all that is in use.
func (s *Store) addGarbage(bytes int64) {
	const usual = 32 << 20
	s.mu.Lock()
	s.garbage += bytes
	isDue := s.garbage > max(min(usual, (s.room+s.held)/4), s.held/8)
	if isDue {
		s.garbage = 0
	}
	s.mu.Unlock()
	if isDue {
		runtime.GC()
	}
}

func (s *Store) keep(p Page) (slot, error) {
	size := int64(len(p))
	if s.take(size) {
		return slot{page: p}, nil
	}
	s.addGarbage(size)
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
		s.Release(int64(len(old.page)))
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
	return err == nil && s.take(bytes), err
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
	for page := range r.slots {
		at := &r.slots[page]
		if at.page != nil {
			continue
		}
		v, err := r.view(page, new(Page))
		size := int64(len(v.Page))
		if err == nil && s.room < size { // room for the rest is made at once
			err = s.MakeRoom(size*int64(len(r.slots)-page), poll, r)
		}
		if err = cmp.Or(err, poll()); err != nil || !s.take(size) {
			return err
		}
		s.drop(at)
		at.page = v.Page
	}
	return nil
}
