package runs

import (
	"encoding/binary"

	"github.com/crab/crab/internal/engine/bulk"
)

// Reader is one goroutine's scratch space for reading runs.
type Reader struct {
	buf  Page
	keys []uint64
	// prefetched keeps the compiler from leaving out the loads.
	prefetched byte
}

// Pages appends the keys of the pages from one up to another.
func (rd *Reader) Pages(buf []uint64, r *Run, from, to int) (_ []uint64, err error) {
	for page := from; page < to; {
		if end := r.stretchOnDisk(page, to); end > page+1 {
			if buf, err = rd.readStretch(buf, r, page, end); err != nil {
				return buf, err
			}
			page = end
			continue
		}
		v, err := r.view(page, &rd.buf)
		if err != nil {
			return buf, err
		}
		buf = v.appendKeys(buf, 0, v.len)
		page++
	}
	return buf, nil
}

// stretchOnDisk finds the end of the pages, from one on, that lie near enough on disk to be read at once.
func (r *Run) stretchOnDisk(from, to int) (end int) {
	const maxGap, maxBytes = 12 << 10, 128 << 10
	first := r.slots[from].offset
	next := first
	for end = from; end < to; end++ {
		s := &r.slots[end]
		if s.size == 0 || s.offset < next || s.offset > next+maxGap || s.offset-first > maxBytes {
			break
		}
		next = s.offset + int64(s.size)
	}
	return end
}

func (rd *Reader) readStretch(buf []uint64, r *Run, from, to int) ([]uint64, error) {
	first, last := r.slots[from].offset, r.slots[to-1]
	rd.buf = bulk.Resize(rd.buf, int(last.offset-first)+last.size)
	if err := r.store.disk.read(rd.buf, first); err != nil {
		return buf, err
	}
	for page := from; page < to; page++ {
		v := view{rd.buf[r.slots[page].offset-first:], r.PageLen(page), r.Words}
		buf = v.appendKeys(buf, 0, v.len)
	}
	return buf, nil
}

// All puts the keys of a whole run in buf.
func (rd *Reader) All(buf []uint64, r *Run) ([]uint64, error) {
	return rd.Pages(buf[:0], r, 0, r.Pages())
}

// between appends the keys from low up to high that some pages of a sorted run have. Either bound
// may be nil. It also returns how many keys of the first page are below low.
func (rd *Reader) between(buf []uint64, r *Run, first, end int, low, high []uint64) (_ []uint64, skipped int, _ error) {
	for page := first; page < end; page++ {
		v, err := r.view(page, &rd.buf)
		if err != nil {
			return buf, 0, err
		}
		from, to := 0, v.len
		if page == first && low != nil {
			from, _ = v.search(low)
			skipped = from
		}
		if page == end-1 && high != nil {
			to, _ = v.search(high)
		}
		buf = v.appendKeys(buf, from, to)
	}
	return buf, skipped, nil
}

func (r *Run) pagesBetween(low, high []uint64) (first, end int) {
	return Range{low, high}.Parts(r.Firsts, r.Words)
}

// EachWithPrefix visits, some at a time, the keys of a sorted run whose bits from shift up are
// one of some sorted prefixes. Keys must be of one word.
func (rd *Reader) EachWithPrefix(r *Run, prefixes []uint64, shift uint, visit func(keys []uint64) error) (err error) {
	if r.Len == 0 {
		return nil
	}
	rd.keys = rd.keys[:0]
	page, at, v := -1, 0, view{}
	for i, prefix := range prefixes {
		if i%prefetchKeys == 0 {
			rd.prefetch(r, max(page, 0), prefixes[i:min(i+prefetchKeys, len(prefixes))], shift)
		}
		low := prefix << shift
		if page < 0 || page+1 < r.Pages() && r.Firsts[page+1] <= low {
			page += gallop(r.Firsts[page+1:], []uint64{low + 1})
			page, at = max(page, 0), 0
			if v, err = r.view(page, &rd.buf); err != nil {
				return err
			}
		}
		if at == v.len || v.value(at) < low {
			at = v.seek(low)
		}
		for {
			for ; at < v.len && v.value(at)>>shift == prefix; at++ {
				rd.keys = append(rd.keys, v.value(at))
			}
			if len(rd.keys) >= PageKeys {
				if err := visit(rd.keys); err != nil {
					return err
				}
				rd.keys = rd.keys[:0]
			}
			if at < v.len || page+1 == r.Pages() || r.Firsts[page+1]>>shift != prefix {
				break
			}
			page, at = page+1, 0
			if v, err = r.view(page, &rd.buf); err != nil {
				return err
			}
		}
	}
	return visit(rd.keys)
}

const prefetchKeys = 32

// prefetch reads what seek will read first for some prefixes. These loads do not wait for one another.
func (rd *Reader) prefetch(r *Run, page int, prefixes []uint64, shift uint) {
	var pages [prefetchKeys]Page
	var guesses [prefetchKeys]int
	for i, prefix := range prefixes {
		key := prefix << shift
		if page+1 < r.Pages() && r.Firsts[page+1] <= key {
			page += gallop(r.Firsts[page+1:], []uint64{key + 1})
		}
		if first := r.Firsts[page]; page+1 < r.Pages() && first < key {
			pages[i] = r.slots[page].page
			guesses[i] = int(float64(key-first) / float64(r.Firsts[page+1]-first) * float64(len(pages[i])))
		}
	}
	const near = 64 // bytes
	var sum byte
	for i, p := range pages[:len(prefixes)] {
		if last, at := len(p)-1, guesses[i]; last > 0 {
			sum += p[0] + p[last-padding] + p[min(at, last)] + p[min(at+near, last)] + p[min(max(at-near, 0), last)]
		}
	}
	rd.prefetched = sum
}

// Rank finds the place of one key in a sorted run.
func (rd *Reader) Rank(r *Run, key []uint64) (rank int64, found bool, err error) {
	if r.Weights&WeightsOf(key, r.Words) == 0 {
		return 0, false, nil
	}
	page := r.pageOf(key)
	v, err := r.view(page, &rd.buf)
	if err != nil {
		return 0, false, err
	}
	at, found := v.search(key)
	return int64(page)*PageKeys + int64(at), found, nil
}

// Value reads one value of a column.
func (rd *Reader) Value(column *Run, rank int64) (uint64, error) {
	v, err := column.view(int(rank/PageKeys), &rd.buf)
	if err != nil {
		return 0, err
	}
	return v.value(int(rank % PageKeys)), nil
}

// Gather puts in buf the values of a column at some ranks plus 1, which should be in order. For 0 it gives 0.
func (rd *Reader) Gather(buf []uint64, column *Run, ranks []uint64) ([]uint64, error) {
	buf = bulk.Resize(buf, len(ranks))
	for i := 0; i < len(ranks); {
		if ranks[i] == 0 {
			buf[i] = 0
			i++
			continue
		}
		page := (ranks[i] - 1) / PageKeys
		v, err := column.view(int(page), &rd.buf)
		if err != nil {
			return buf, err
		}
		low, size := v.header(0)
		values, mask, first := v.Page[headerBytes:], maskOf(size), page*PageKeys+1
		for ; i < len(ranks) && ranks[i]-first < PageKeys; i++ {
			buf[i] = binary.LittleEndian.Uint64(values[int(ranks[i]-first)*size:])&mask + low
		}
	}
	return buf, nil
}
