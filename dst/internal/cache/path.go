package cache

import (
	"unsafe"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine/bulk"
)

// Path is the stack of a search, with a value for each step. It finds repeats
// itself, since a table may forget any position: steps with like hashes are
// chained, the innermost first, and there are never more steps than chains. So
// each operation takes constant time on average.
type Path[B comparable, V any] struct {
	Steps []Step[V]
	// Moves holds the root, then the successors of each step in turn.
	Moves []games.Position[B]
	// latest holds, by hash, the number from 1 of the innermost step.
	latest []int
}

// Step is one level of the recursion.
type Step[V any] struct {
	Value V
	Hash  uint64
	// NodesBefore is the count of nodes when the step began.
	NodesBefore int64
	// At is the step's position in Path.Moves. Its moves begin at First, and Next is the first untried.
	At, First, Next int
	earlier         int // what Path.latest held for this hash
}

// Reset leaves the root, and no step.
func (p *Path[B, V]) Reset(root games.Position[B]) {
	const firstChains = 256
	if p.latest == nil {
		p.latest = make([]int, firstChains)
	}
	for len(p.Steps) > 0 {
		p.Pop()
	}
	p.Moves = append(p.Moves[:0], root)
}

// Bytes is the memory that the path holds.
func (p *Path[B, V]) Bytes() int64 {
	return bulk.Bytes(p.Steps) + bulk.Bytes(p.Moves) + bulk.Bytes(p.latest)
}

// BytesToGrow is what its next growth needs: the old lists, and the larger new ones.
func (p *Path[B, V]) BytesToGrow() int64 {
	moveBytes := int64(len(p.Moves)) * int64(unsafe.Sizeof(p.Moves[0]))
	stepBytes := int64(len(p.Steps)) * int64(unsafe.Sizeof(p.Steps[0]))
	return (moveBytes + stepBytes) * 5 / 2
}

// head is where the chain for a hash begins. The number of chains is a power of two.
func (p *Path[B, V]) head(hash uint64) *int { return &p.latest[hash&uint64(len(p.latest)-1)] }

// Find is the value of the step at a position, or nil.
func (p *Path[B, V]) Find(at *games.Position[B], hash uint64) *V {
	for n := *p.head(hash); n != 0; n = p.Steps[n-1].earlier {
		if s := &p.Steps[n-1]; s.Hash == hash && p.Moves[s.At] == *at {
			return &s.Value
		}
	}
	return nil
}

// Push begins a step, whose moves have been appended.
func (p *Path[B, V]) Push(s Step[V]) {
	p.Steps = append(p.Steps, s)
	unlinked := len(p.Steps) - 1
	if len(p.Steps) > len(p.latest) {
		p.latest = make([]int, 2*len(p.latest))
		unlinked = 0
	}
	for i := unlinked; i < len(p.Steps); i++ {
		head := p.head(p.Steps[i].Hash)
		p.Steps[i].earlier = *head
		*head = i + 1
	}
}

// Pop ends the innermost step, and drops its moves.
func (p *Path[B, V]) Pop() {
	s := &p.Steps[len(p.Steps)-1]
	*p.head(s.Hash) = s.earlier
	p.Moves = p.Moves[:s.First]
	p.Steps = p.Steps[:len(p.Steps)-1]
}
