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
	// sizes holds how many moves each island has.
	// A move is twice the place of its successor, plus 1 if it keeps the turn.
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
	// batchKeys is about how many words the successors of a batch have.
	// They fit the processor's cache, and a move two bytes.
	batchKeys  = 30_000
	recentBits = 14
)

// batcher is a batch in the making. Its successors are numbered as they come.
type batcher struct {
	// plain has the key of each successor as it is, and classes that of its class if images are folded.
	plain, classes []uint64
	sizes, moves   []uint64
	// recent has the last successor for each hash. Those of earlier batches are told by numbers below firstNumber.
	recent      *[1 << recentBits]recentKey
	firstNumber uint64
	runs.Orderer
	// lastIsland has, for each successor, the last island that was counted with a bridge to it.
	lastIsland []uint32
}

// recentKey has the last word of a key, and a number that goes on from batch to batch.
type recentKey struct{ word, number uint64 }

// isFull also keeps the batch's lists within about so many bytes each.
func (b *batcher) isFull(bytes int) bool {
	return len(b.plain) >= min(batchKeys, bytes/16) || len(b.moves) >= min(8*batchKeys, bytes/8)
}

func (b *batcher) clear() {
	b.firstNumber += uint64(len(b.plain)) + 1
	b.plain, b.classes, b.sizes, b.moves = b.plain[:0], b.classes[:0], b.sizes[:0], b.moves[:0]
}

const hashFactor = 0x9e3779b97f4a7c15

// add takes a move to each of some keys, and lists in places those that it numbers anew.
func (b *batcher) add(keys []uint64, words int, places []int32) []int32 {
	if b.recent == nil {
		b.recent = new([1 << recentBits]recentKey)
	}
	first := len(b.plain) / words
	plain, _ := bulk.Extend(b.plain, len(keys))
	var moves []uint64
	b.moves, moves = bulk.Extend(b.moves, len(keys)/words)
	places = bulk.Resize(places, len(moves))
	var added int
	if words == 1 {
		added = b.addWords(keys, moves, places, uint64(first))
		gather(plain[first:], keys, places[:added], 1)
	} else {
		for i := range moves {
			key := keys[i*words:][:words]
			entry := &b.recent[hashOf(key)>>(64-recentBits)]
			number := entry.number - b.firstNumber
			isKnown := entry.number >= b.firstNumber && entry.word == key[words-1]
			if !isKnown || !slices.Equal(plain[int(number)*words:][:words], key) {
				number, places[added] = uint64(first+added), int32(i)
				copy(plain[int(number)*words:], key)
				added++
			}
			*entry, moves[i] = recentKey{key[words-1], b.firstNumber + number}, number<<1
		}
	}
	b.plain = plain[:(first+added)*words]
	return places[:added]
}

// addWords is the loop of add for keys of one word. It has no branches.
func (b *batcher) addWords(keys, moves []uint64, places []int32, first uint64) (added int) {
	recent, firstNumber := b.recent, b.firstNumber
	moves, next := moves[:len(keys)], firstNumber+first
	for i, key := range keys {
		entry := &recent[key*hashFactor>>(64-recentBits)]
		number := entry.number
		isNew := bulk.Count(number < firstNumber) | bulk.Count(entry.word != key)
		number ^= (number ^ (next + uint64(added))) & -uint64(isNew)
		entry.word, entry.number = key, number
		moves[i], places[added] = (number-firstNumber)<<1, int32(i)
		added += isNew
	}
	return added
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
