package compact

import (
	"encoding/binary"
	"slices"

	"github.com/crab/crab/internal/engine/bulk"
)

const (
	bridgeBlockBytes = 1 << 16
	// groupIslands is how many islands share an entry point into the blocks.
	groupIslands = 4
)

// bridges holds each island's successors, in island order. Breadth-first
// numbers put them close together, so a difference takes a byte or two. Each
// island has a record of those, after its length.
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
	// The highest comes first: it is usually the newest island, next to the last one's.
	data := append(b.blocks[len(b.blocks)-1], 0)
	start := len(data)
	if last := len(targets) - 1; last >= 0 {
		data, b.anchor = binary.AppendVarint(data, int64(targets[last])-int64(b.anchor)), targets[last]
		for i := last; i > 0; i-- {
			data = binary.AppendUvarint(data, uint64(targets[i]-targets[i-1]))
		}
	}
	if length := len(data) - start; length < 0x80 {
		data[start-1] = byte(length)
	} else {
		data = slices.Replace(data, start-1, start, binary.AppendUvarint(nil, uint64(length))...)
	}
	b.blocks[len(b.blocks)-1] = data
	b.count += int64(len(targets))
}

// uvarint is binary.Uvarint for data that is known to be good, and small enough to inline.
func uvarint(data []byte, at int) (value uint64, next int) {
	for shift := 0; ; shift += 7 {
		b := data[at]
		if value, at = value|uint64(b&0x7f)<<(shift&63), at+1; b < 0x80 {
			return value, at
		}
	}
}

// appendOf appends an island's successors.
func (b *bridges) appendOf(targets []uint32, island uint32) []uint32 {
	entry := *b.groups.At(island / groupIslands)
	data, at, target := b.blocks[entry>>40], int(entry&(1<<40-1)), island-island%groupIslands
	var value uint64
	var end int
	for skip := island % groupIslands; ; skip, at = skip-1, end {
		value, at = uvarint(data, at)
		if end = at + int(value); at < end {
			value, at = uvarint(data, at)
			target += uint32(value>>1 ^ -(value & 1))
		} else if skip == 0 {
			return targets
		}
		if skip == 0 {
			for targets = append(targets, target); at < end; targets = append(targets, target) {
				value, at = uvarint(data, at)
				target -= uint32(value)
			}
			return targets
		}
	}
}

// eachIsland visits every island with its successors, from the last to the first.
func (g *graph) eachIsland(stage string, visit func(island uint32, targets []uint32)) error {
	g.Meter.Stage(stage, int64(g.Len()))
	var targets []uint32
	for done := range g.Len() {
		if err := g.Meter.Tick(int64(done)); err != nil {
			return err
		}
		targets = g.bridges.appendOf(targets[:0], g.Len()-1-done)
		visit(g.Len()-1-done, targets)
	}
	return nil
}
