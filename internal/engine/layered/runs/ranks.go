package runs

// This file finds where the keys of many sorted runs lie in one more, the target.
//
// The target is cut into ranges that fit the processor's cache. A worker reads one, and looks up in it
// the keys of every run that lie in its bounds. So all runs are read in order, and each key costs one search.

import (
	"math"
	"slices"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine/bulk"
)

// Ranks makes a column for each of some sorted runs: the rank of each key in the target plus 1,
// or 0 if that lacks the key. The columns go in a store that may be another.
func (s *Sorter) Ranks(target *Run, inputs []*Run, store *Store) ([]*Run, error) {
	if target.Len >= math.MaxUint32 {
		return nil, limit.Errorf("the game has more than %d islands at one depth", uint32(math.MaxUint32))
	}
	target.store.touch(target)
	columns := make([]*Run, len(inputs))
	groupKeys := s.groupKeys()
	var group []part
	room := groupKeys
	for i, input := range inputs {
		columns[i] = store.NewColumn(input.Len)
		for page := 0; page < input.Pages(); {
			pages := min(input.Pages()-page, max(room/PageKeys, 1))
			group = append(group, part{run: input, column: columns[i], from: page, to: page + pages})
			page += pages
			if room -= pages * PageKeys; room < PageKeys {
				if err := s.rankGroup(target, group); err != nil {
					return columns, err
				}
				group, room = group[:0], groupKeys
			}
		}
	}
	return columns, s.rankGroup(target, group)
}

// groupKeys is how many share one reading of the target. They take 4 bytes each.
func (s *Sorter) groupKeys() int { return max(int(s.store.size/64), 16*PageKeys) }

// Trim gives back the memory that Ranks has kept.
func (s *Sorter) Trim() {
	bytes := bulk.Bytes(s.ranks)
	s.ranks = nil
	s.store.Release(bytes)
}

// part is some pages of a run, with the ranks of their keys.
type part struct {
	run, column *Run
	from, to    int
	ranks       []uint32
}

// rangePages is the size of a range of the target, for keys of one word.
const rangePages = 64

func (s *Sorter) rankGroup(target *Run, group []part) error {
	pages := 0
	for _, p := range group {
		pages += p.to - p.from
	}
	if need := pages * PageKeys; need > len(s.ranks) { // to grow by little would leave much garbage
		size := max(need, min(8*need, s.groupKeys()))
		s.Trim()
		s.store.charge(4 * size)
		s.ranks = make([]uint32, size)
	}
	rest := s.ranks
	for i := range group {
		p := &group[i]
		n := int(min(p.run.Len, int64(p.to)*PageKeys)) - p.from*PageKeys
		p.ranks, rest = rest[:n], rest[n:]
		clear(p.ranks)
	}
	step := max(min(rangePages, s.batchWords/PageKeys)/target.Words, 1)
	first, ranges := rangesWithKeys(target, group, step)
	// A small target is shared out by the parts too.
	shares := slices.Collect(slices.Chunk(group, len(group)/(2*s.team.Size/max(ranges, 1)+1)+1))
	err := s.team.Do(ranges*len(shares), func(worker, n int) error {
		from := (first + n/len(shares)) * step
		return s.workers[worker].rankRange(target, from, min(from+step, target.Pages()), shares[n%len(shares)])
	})
	if err != nil {
		return err
	}
	return s.team.Do(len(group), func(worker, n int) error {
		w, page := &s.workers[worker], group[n].from
		for ranks := range slices.Chunk(group[n].ranks, PageKeys) {
			w.spare = bulk.Resize(w.spare, len(ranks))
			for i, rank := range ranks {
				w.spare[i] = uint64(rank)
			}
			if err := group[n].column.SetPages(page, w.spare); err != nil {
				return err
			}
			page++
		}
		return nil
	})
}

// rangesWithKeys finds the ranges of the target in which a group may have some.
func rangesWithKeys(target *Run, group []part, step int) (first, ranges int) {
	if target.Len == 0 || len(group) == 0 {
		return 0, 0
	}
	first, last := math.MaxInt, 0
	for _, p := range group {
		first = min(first, target.pageOf(p.run.first(p.from))/step)
		end := target.Pages() - 1
		if p.to < p.run.Pages() {
			end = target.pageOf(p.run.first(p.to))
		}
		last = max(last, end/step)
	}
	return first, last - first + 1
}

// found is keys that lie side by side in a part, and in scratch.keys.
type found struct {
	ranks []uint32
	at    int
}

func (w *scratch) rankRange(target *Run, from, to int, group []part) (err error) {
	defer func() { w.keys = w.keys[:0] }()
	words, low := target.Words, target.first(from)
	var high []uint64
	if to < target.Pages() {
		high = target.first(to)
	}
	w.found, w.spare = w.found[:0], w.spare[:0]
	for _, p := range group {
		first, end := p.run.pagesBetween(low, high)
		first, end = max(first, p.from), min(end, p.to)
		at := len(w.keys)
		var skipped int
		if w.keys, skipped, err = w.between(w.keys, p.run, first, end, low, high); err != nil {
			return err
		}
		if n := (len(w.keys) - at) / words; n > 0 {
			w.found = append(w.found, found{p.ranks[(first-p.from)*PageKeys+skipped:][:n], at})
		}
		if len(w.spare) == 0 && len(w.keys)/words >= (to-from)*fewPerPage {
			if w.spare, err = w.Pages(w.spare, target, from, to); err != nil {
				return err
			}
		}
		if len(w.spare) > 0 {
			for _, f := range w.found {
				searchAll(w.spare, w.keys[f.at:][:len(f.ranks)*words], f.ranks, uint32(from*PageKeys))
			}
			w.found, w.keys = w.found[:0], w.keys[:0]
		}
	}
	for i := 0; i < len(w.found) && err == nil; i++ { // they are too few to be worth reading the range
		err = w.rankEach(target, w.keys[w.found[i].at:], w.found[i].ranks)
	}
	return err
}

// fewPerPage is how many searches of a page cost as much as to read it whole.
const fewPerPage = 12

// rankEach searches the pages as they are. It leaves the rank of a key that is not there as it was.
func (w *scratch) rankEach(target *Run, keys []uint64, ranks []uint32) error {
	for i := range ranks {
		rank, isThere, err := w.Rank(target, keys[i*target.Words:][:target.Words])
		if err != nil {
			return err
		}
		if isThere {
			ranks[i] = uint32(rank%math.MaxUint32) + 1
		}
	}
	return nil
}

// searchAll ranks some sorted keys in a list, whose first has a rank of offset.
func searchAll(list, keys []uint64, ranks []uint32, offset uint32) {
	words := len(keys) / len(ranks)
	if words > 1 {
		at := 0
		for i := range ranks {
			key := keys[i*words:][:words]
			at += gallop(list[at*words:], key)
			if at*words < len(list) && slices.Equal(list[at*words:][:words], key) {
				ranks[i] = offset + uint32(at) + 1
			}
		}
		return
	}
	// A binary search waits for each load before the next, so four go on side by side, with no branches.
	last := len(keys) - 1
	for i := 0; i <= last; i += 4 {
		j, k, l := min(i+1, last), min(i+2, last), min(i+3, last)
		keyI, keyJ, keyK, keyL := keys[i], keys[j], keys[k], keys[l]
		size := 64
		for size < len(list) && list[size] <= keyL {
			size *= 4
		}
		var a, b, c, d int
		for size = min(size, len(list)); size > 1; size -= size / 2 {
			half := size / 2
			rest := list[half:]
			a += half & -bulk.Count(rest[a] <= keyI)
			b += half & -bulk.Count(rest[b] <= keyJ)
			c += half & -bulk.Count(rest[c] <= keyK)
			d += half & -bulk.Count(rest[d] <= keyL)
		}
		ranks[i] = (offset + uint32(a) + 1) & -uint32(bulk.Count(list[a] == keyI))
		ranks[j] = (offset + uint32(b) + 1) & -uint32(bulk.Count(list[b] == keyJ))
		ranks[k] = (offset + uint32(c) + 1) & -uint32(bulk.Count(list[c] == keyK))
		ranks[l] = (offset + uint32(d) + 1) & -uint32(bulk.Count(list[d] == keyL))
		list, offset = list[d:], offset+uint32(d)
	}
}

// gallop is countBelow for a key that is likely to lie near the front.
func gallop(list, key []uint64) int {
	words, end := len(key), 8
	for end*words < len(list) && isBelow(list[end*words:][:words], key) {
		end *= 4
	}
	return countBelow(list[:min(end*words, len(list))], key)
}
