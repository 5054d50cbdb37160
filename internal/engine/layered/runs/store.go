package runs

import (
	"cmp"
	"container/list"
	"runtime/debug"
)

// Store keeps the pages of runs: in memory while there is room, and else on disk.
type Store struct {
	disk disk

	memory
	// resident lists the runs that may have pages in memory, oldest first. It is under the lock of memory.
	resident list.List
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
		memory: memory{room: memoryBytes, size: memoryBytes, idle: map[int][]Page{}},
		disk:   disk{folder: folder, limit: diskBytes},
	}
}

// Close removes the pages on disk. If it is not called, that happens once nothing refers to the store.
func (s *Store) Close() { s.disk.close() }

func (s *Store) register(r *Run) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r.entry = s.resident.PushBack(r)
}

func (s *Store) forget(r *Run) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.resident.Remove(r.entry)
}

// touch makes a run the newest, and so the last to go to disk.
func (s *Store) touch(r *Run) {
	s.forget(r)
	s.register(r)
}

func (s *Store) keep(keys []uint64, words int, isSorted bool) (slot, error) {
	return s.keepPage(encode(keys, words, isSorted, s.allocate))
}

func (s *Store) keepPage(p Page) (slot, error) {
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

// MakeRoom moves the oldest runs to disk until there is room for so many bytes, or none is left to move.
// No run may be in use.
func (s *Store) MakeRoom(bytes int64, poll func() error) error { return s.makeRoom(bytes, poll, nil) }

func (s *Store) makeRoom(bytes int64, poll func() error, spared *Run) error {
	for s.room < bytes && s.resident.Len() > 0 {
		oldest := s.resident.Front().Value.(*Run)
		if oldest == spared {
			break
		}
		if err := s.evict(oldest, bytes, poll); err != nil {
			return err
		}
		if s.room < bytes {
			s.forget(oldest)
		}
	}
	return nil
}

// Reserve is MakeRoom, and counts the bytes as held. It reports false if they do not fit even so.
func (s *Store) Reserve(bytes int64, poll func() error) (bool, error) {
	err := s.MakeRoom(bytes, poll)
	s.Trim()
	if bytes > minGarbage { // a large array cannot use the memory that pages have left
		debug.FreeOSMemory()
	}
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
	s.touch(r)
	var buf Page
	for page := range r.slots {
		at := &r.slots[page]
		if at.page != nil {
			continue
		}
		v, err := r.view(page, &buf)
		size := capacityFor(len(v.Page))
		if err == nil && s.room < int64(size) { // room for the rest is made at once
			err = s.makeRoom(int64(size)*int64(len(r.slots)-page), poll, r)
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

// Copy makes a run in this store of the pages of one in another.
func (s *Store) Copy(r *Run, poll func() error) (*Run, error) {
	copied := s.OpenRun(r.Words, r.Len, nil)
	copied.Firsts, copied.Weights = r.Firsts, r.Weights
	var buf Page
	for page := range r.slots {
		v, err := r.view(page, &buf)
		if err == nil {
			copied.slots[page], err = s.keepPage(append(s.allocate(len(v.Page))[:0], v.Page...))
		}
		if err = cmp.Or(err, poll()); err != nil {
			return nil, err
		}
	}
	return copied, nil
}
