package compact

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/crab/crab/internal/bulk"
)

const (
	bridgeBlockBytes = 1 << 16
	// groupIslands is how many islands share an entry point into the blocks.
	groupIslands = 4
)

// bridges holds each island's successors, in island order. Breadth-first
// numbers put them close together, so a difference takes a byte or two.
type bridges struct {
	blocks [][]byte
	// groups holds where each group begins: its block, above its offset.
	groups bulk.Chunks[uint64]
	count  int64
	// anchor is the number that the next island's first successor is told from.
	anchor uint32
}

// add records the successors of the next island, dropping repeats. It sorts targets.
func (b *bridges) add(island uint32, targets []uint32) {
	slices.Sort(targets)
	targets = slices.Compact(targets)
	if island%groupIslands == 0 { // a group stays in one block, which grows if it must
		if island == 0 {
			b.blocks = append(b.blocks, nil)
		} else if len(b.blocks[len(b.blocks)-1]) > bridgeBlockBytes*15/16 {
			b.blocks = append(b.blocks, make([]byte, 0, bridgeBlockBytes))
		}
		b.groups.Push(uint64(len(b.blocks)-1)<<40 | uint64(len(b.blocks[len(b.blocks)-1])))
		b.anchor = island
	}
	data := binary.AppendUvarint(b.blocks[len(b.blocks)-1], uint64(len(targets)))
	// The highest comes first: it is usually the newest island, next to the last one's.
	for i, target := range slices.Backward(targets) {
		if i == len(targets)-1 {
			data = binary.AppendVarint(data, int64(target)-int64(b.anchor))
			b.anchor = target
		} else {
			data = binary.AppendUvarint(data, uint64(targets[i+1]-target))
		}
	}
	b.blocks[len(b.blocks)-1] = data
	b.count += int64(len(targets))
}

// reader unpacks bridges, a group at a time.
type reader struct {
	*graph
	group uint32
	// The i-th island of the group has targets[starts[i]:starts[i+1]].
	starts  [groupIslands + 1]int
	targets []uint32
}

func (g *graph) newReader() *reader { return &reader{graph: g, group: math.MaxUint32} }

// of lists an island's successors. The slice is good until the next call.
func (r *reader) of(island uint32) []uint32 {
	if island/groupIslands != r.group {
		r.load(island / groupIslands)
	}
	return r.targets[r.starts[island%groupIslands]:r.starts[island%groupIslands+1]]
}

func (r *reader) load(group uint32) {
	at, first := *r.bridges.groups.At(group), group*groupIslands
	data, anchor, targets := r.bridges.blocks[at>>40][at&(1<<40-1):], int64(first), r.targets[:0]
	for i := range min(groupIslands, r.Len()-first) {
		count, n := binary.Uvarint(data)
		if data = data[n:]; count > 0 {
			step, n := binary.Varint(data)
			data, anchor = data[n:], anchor+step
			target := uint32(anchor)
			targets = append(targets, target)
			for range count - 1 {
				gap, n := uint64(data[0]), 1
				if gap >= 0x80 {
					gap, n = binary.Uvarint(data)
				}
				data, target = data[n:], target-uint32(gap)
				targets = append(targets, target)
			}
		}
		r.starts[i+1] = len(targets)
	}
	r.group, r.targets = group, targets
}

// eachIsland visits every island with its successors, from the last to the first.
func (g *graph) eachIsland(stage string, visit func(island uint32, targets []uint32)) error {
	g.Meter.Stage(stage, int64(g.Len()))
	r := g.newReader()
	for done := range g.Len() {
		if err := g.Meter.Tick(int64(done)); err != nil {
			return err
		}
		visit(g.Len()-1-done, r.of(g.Len()-1-done))
	}
	return nil
}
