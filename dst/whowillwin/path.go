package whowillwin

import (
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine/bulk"
)

// path is the stack of a proof. It finds repeats itself, since the cache may
// forget any position: steps with like hashes are chained, the innermost first,
// and there are never more steps than chains. So each operation takes constant
// time on average.
type path[B comparable] struct {
	steps []step
	// moves holds the root, then the successors of each step in turn.
	moves []games.Position[B]
	// latest holds, by hash, the number from 1 of the innermost step.
	latest []int
}

// step is one level of the recursion.
type step struct {
	hash            uint64
	nodesBefore     int64
	at, first, next int // in path.moves
	earlier         int // what path.latest held for this hash
	// provisional is set when the failure to win here rests on a repeat.
	provisional bool
	// repeated is set when the search has come back here and assumed no win.
	repeated bool
}

func (p *path[B]) reset(root games.Position[B]) {
	const firstChains = 256
	p.steps = p.steps[:0]
	p.moves = append(p.moves[:0], root)
	p.latest = make([]int, firstChains)
}

func (p *path[B]) bytes() int64 {
	return bulk.Bytes(p.steps) + bulk.Bytes(p.moves) + bulk.Bytes(p.latest)
}

// head is where the chain for a hash begins. The number of chains is a power of two.
func (p *path[B]) head(hash uint64) *int { return &p.latest[hash&uint64(len(p.latest)-1)] }

// find is the step at a position, or nil.
func (p *path[B]) find(at *games.Position[B], hash uint64) *step {
	for n := *p.head(hash); n != 0; n = p.steps[n-1].earlier {
		if s := &p.steps[n-1]; s.hash == hash && p.moves[s.at] == *at {
			return s
		}
	}
	return nil
}

func (p *path[B]) push(s step) {
	p.steps = append(p.steps, s)
	unlinked := len(p.steps) - 1
	if len(p.steps) > len(p.latest) {
		p.latest = make([]int, 2*len(p.latest))
		unlinked = 0
	}
	for i := unlinked; i < len(p.steps); i++ {
		head := p.head(p.steps[i].hash)
		p.steps[i].earlier = *head
		*head = i + 1
	}
}

func (p *path[B]) pop() {
	s := &p.steps[len(p.steps)-1]
	*p.head(s.hash) = s.earlier
	p.moves = p.moves[:s.first]
	p.steps = p.steps[:len(p.steps)-1]
}
