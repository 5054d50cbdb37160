// Package forecast shows, from random play, that a game has too many positions to list.
//
// It is the birthday paradox. Two independent walks that each see w positions at
// some ply share on average at least w²/S of them, where S is the number of
// positions, however unevenly play is spread. So many walks that share few prove
// that S is large. That takes about √S walks, and a game that fits is given up on
// after about the root of its own size.
//
// The bound can be far too low, since it is that of one ply. It is too high a few
// times in a million looks.
package forecast

import (
	"cmp"
	"math"
	"math/bits"
	"sync"
)

// Walks is a crowd of independent random games, which move in step.
type Walks interface {
	// Restart begins n walks anew.
	Restart(n int)
	// Step moves each unfinished walk on, and returns how many moves were listed.
	// Unless see is nil, it is given for each walk the hashes of up to
	// [MaxSeen] different positions, of those that the walk could move to.
	Step(see func(hashes []uint64)) (moves int, err error)
}

// MaxSeen bounds what one walk adds to a ply.
const MaxSeen = 16

const (
	firstCrowd = 512
	maxCrowd   = 1 << 19
	maxPlies   = 200
	// maxMoves bounds the work in a very wide game.
	maxMoves = 100_000_000
	// patience is how many looks may pass without a better bound.
	patience = 4
	// doubt is how many meetings of two walks may have been missed by chance.
	doubt = 14
)

// LeastPositions is a number of positions that the game surely has. It stops as soon as that
// reaches enough. The crowds run side by side, as one.
func LeastPositions(crowds []Walks, enough float64) (least float64, err error) {
	f := forecast{crowds: crowds}
	for crowd := firstCrowd; crowd <= maxCrowd; {
		best, err := f.try(crowd, enough)
		least = max(least, best.bound())
		if err != nil || least >= enough || !best.wantsMoreWalks() {
			return least, err
		}
		// The bound grows with the square of the crowd, while the walks stay apart.
		crowd = int(float64(crowd) * min(4, 1.5*math.Sqrt(enough/best.bound())))
	}
	return least, nil
}

type forecast struct {
	crowds []Walks
	// ply is the first that is worth a look: at those before, a smaller crowd has met.
	ply   int
	moves int
}

// try walks a crowd on for as long as its bound grows, and returns the best ply.
func (f *forecast) try(crowd int, enough float64) (best tally, err error) {
	for _, walks := range f.crowds {
		walks.Restart(crowd / len(f.crowds))
	}
	nextLook, idle := f.ply, 0
	for ply := 0; ply < maxPlies && idle < patience && f.moves < maxMoves; ply++ {
		t, err := f.step(ply == nextLook)
		if err != nil {
			return best, err
		}
		if ply < nextLook {
			continue
		}
		// A look costs more than a step, and later plies differ less.
		nextLook = ply + 1 + ply/4
		idle++
		if t.bound() > 1.1*best.bound() {
			idle = 0
		}
		if t.bound() > best.bound() {
			best = t
		}
		if best.bound() >= enough || best.wantsMoreWalks() {
			f.ply = ply
			break
		}
	}
	return best, nil
}

// sighting is what one crowd saw at one ply.
type sighting struct {
	hashes []uint64
	// ownPairs counts, twice and with each itself, the pairs that one walk saw.
	ownPairs, widest, moves int
	err                     error
}

func (s *sighting) see(hashes []uint64) {
	s.hashes = append(s.hashes, hashes...)
	s.ownPairs += len(hashes) * len(hashes)
	s.widest = max(s.widest, len(hashes))
}

func (f *forecast) step(look bool) (t tally, err error) {
	sightings := make([]sighting, len(f.crowds))
	var running sync.WaitGroup
	for i, walks := range f.crowds {
		step := func() {
			var s sighting
			var see func([]uint64)
			if look {
				see = s.see
			}
			s.moves, s.err = walks.Step(see)
			sightings[i] = s
		}
		if i < len(f.crowds)-1 {
			running.Go(step)
		} else {
			step()
		}
	}
	running.Wait()
	seen, ownPairs := 0, 0
	for _, s := range sightings {
		seen += len(s.hashes)
		ownPairs += s.ownPairs
		f.moves += s.moves
		t.widest = max(t.widest, float64(s.widest))
		err = cmp.Or(err, s.err)
	}
	t.pairs = (float64(seen)*float64(seen) - float64(ownPairs)) / 2
	t.equal = equalPairs(sightings, seen)
	return t, err
}

// equalPairs counts in a table with open addressing, which the hashes index directly.
func equalPairs(sightings []sighting, seen int) (equal float64) {
	table := make([]uint64, 1<<bits.Len(uint(seen+seen/2)))
	mask := uint64(len(table) - 1)
	repeats := map[uint64]float64{}
	for _, s := range sightings {
		for _, hash := range s.hashes {
			at := hash & mask
			for table[at] != 0 && table[at] != hash {
				at = (at + 1) & mask
			}
			if table[at] == hash {
				repeats[hash]++
				equal += repeats[hash]
			}
			table[at] = hash
		}
	}
	return equal
}

// tally counts, at one ply, the pairs of positions that different walks saw, and those that are equal.
type tally struct{ pairs, equal, widest float64 }

// bound allows for chance. When two walks meet, up to widest pairs are equal at once.
func (t tally) bound() float64 {
	if t.pairs == 0 {
		return 0
	}
	return t.pairs / (2*t.equal + doubt*t.widest)
}

// wantsMoreWalks reports that the bound is held down by the size of the crowd, and not by its meetings.
func (t tally) wantsMoreWalks() bool { return t.pairs > 0 && 2*t.equal <= doubt*t.widest }
