package layered

// This file gathers the moves of neighbouring islands into batches.
//
// Neighbours share many successors. A batch holds each once, sorted, and a move is a place in that
// list. So a successor that was just seen needs neither its images nor another place in a sort.

import (
	"cmp"
	"slices"

	"github.com/crab/crab/internal/engine/bulk"
	"github.com/crab/crab/internal/engine/layered/runs"
)

// batch is the moves from some open islands that follow one another in a layer.
type batch struct {
	// sizes holds how many moves each island has. A move is twice the place of its successor, plus 1 if it keeps the turn.
	sizes, moves *runs.Run
	// successors is their keys, until ranks has where each lies in the run that it was looked up in.
	successors, ranks *runs.Run
}

func (b *batch) free() {
	for _, r := range []*runs.Run{b.sizes, b.moves, b.successors, b.ranks} {
		if r != nil {
			r.Free()
		}
	}
	*b = batch{}
}

const (
	// batchKeys is about how many words the successors of a batch have. They fit the processor's cache, and a move two bytes.
	batchKeys  = 30_000
	recentBits = 15
)

// batcher is a batch in the making. Its successors are numbered as they come.
type batcher struct {
	// plain has the key of each successor as it is, and classes that of its class if images are folded.
	plain, classes []uint64
	sizes, moves   []uint64
	// recent has the last number for each hash. It may be that of another key, or of another batch.
	recent *[1 << recentBits]uint16
	runs.Orderer
	// lastIsland has, for each successor, the last island that was counted with a bridge to it.
	lastIsland []uint32
}

// isFull also keeps the batch's lists within about so many bytes each.
func (b *batcher) isFull(bytes int) bool {
	return len(b.plain) >= min(batchKeys, bytes/16) || len(b.moves) >= min(8*batchKeys, bytes/8)
}

func (b *batcher) clear() {
	b.plain, b.classes, b.sizes, b.moves = b.plain[:0], b.classes[:0], b.sizes[:0], b.moves[:0]
}

const hashFactor = 0x9e3779b97f4a7c15

// add takes a move to each of some keys, and lists in places those that it numbers anew.
func (b *batcher) add(keys []uint64, words int, places []int32) []int32 {
	if b.recent == nil {
		b.recent, b.plain = new([1 << recentBits]uint16), make([]uint64, 0, 1<<16)
	}
	first := len(b.plain) / words
	plain, recent := slices.Grow(b.plain, len(keys)), b.recent
	plain = plain[:cap(plain)]
	var moves []uint64
	b.moves, moves = bulk.Extend(b.moves, len(keys)/words)
	places = bulk.Resize(places, len(moves))
	next := first
	if words == 1 {
		next = addWords(keys, plain, moves, places, recent, first)
	} else {
		for i := range moves {
			key := keys[i*words:][:words]
			slot := &recent[hashOf(key)>>(64-recentBits)]
			number := int(*slot)
			if number >= next || !slices.Equal(plain[number*words:][:words], key) {
				copy(plain[next*words:], key)
				number, places[next-first] = next, int32(i)
				next++
			}
			*slot, moves[i] = uint16(number), uint64(number)<<1
		}
	}
	b.plain = plain[:next*words]
	return places[:next-first]
}

// addWords is the loop of add for keys of one word. It has no branches, and returns the next number.
func addWords(keys, plain, moves []uint64, places []int32, recent *[1 << recentBits]uint16, first int) (next int) {
	known := (*[1 << 16]uint64)(plain)
	moves, next = moves[:len(keys)], first
	for i, key := range keys {
		slot := &recent[key*hashFactor>>(64-recentBits)]
		number := int(*slot)
		isNew := bulk.Count(number >= next) | bulk.Count(known[*slot] != key)
		number ^= (number ^ next) & -isNew
		plain[next], places[next-first] = key, int32(i)
		*slot, moves[i] = uint16(number), uint64(number)<<1
		next += isNew
	}
	return next
}

func hashOf(key []uint64) (hash uint64) {
	for _, word := range key {
		hash = (hash ^ hash>>32 ^ word) * hashFactor
	}
	return hash
}

// sort puts the successors in order, and counts the bridges: the distinct successors of each island.
func (b *batcher) sort(keys []uint64, words int) (bridges int64) {
	b.Order(keys, words)
	b.lastIsland = bulk.Resize(b.lastIsland, len(b.Sorted)/words)
	clear(b.lastIsland)
	moves, places, lastIsland := b.moves, b.Places, b.lastIsland
	// So that one loop serves all the islands, the first move of each is marked.
	const firstBit = 1 << 63
	at := uint64(0)
	for _, size := range b.sizes {
		moves[at] |= firstBit
		at += size
	}
	var island uint32
	for i, move := range moves {
		island += uint32(move >> 63)
		place := places[uint32(move)>>1]
		moves[i] = uint64(place)<<1 | move&1
		bridges += int64(bulk.Count(lastIsland[place] != island))
		lastIsland[place] = island
	}
	return bridges
}

// keepMoves gives a batch those that were sorted.
func (b *batcher) keepMoves(in *batch, store *runs.Store) error {
	in.sizes, in.moves = store.NewColumn(int64(len(b.sizes))), store.NewColumn(int64(len(b.moves)))
	return cmp.Or(in.sizes.SetPages(0, b.sizes), in.moves.SetPages(0, b.moves))
}

// moveList is a batch that was read back, with a value for each successor.
type moveList struct {
	sizes, moves, ranks, values []uint64
}

func (m *moveList) read(rd *runs.Reader, b *batch) error {
	var errs [3]error
	m.sizes, errs[0] = rd.All(m.sizes, b.sizes)
	m.moves, errs[1] = rd.All(m.moves, b.moves)
	m.ranks, errs[2] = rd.All(m.ranks, b.ranks)
	return cmp.Or(errs[:]...)
}
