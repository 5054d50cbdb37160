package compact

// This file stores the bridges, in a byte or two each.
//
// Breadth-first numbers put an island's successors close together, so their differences are small.
// An island's record is its length, then its highest successor as a signed difference from an anchor,
// then the steps down to each of the others; all are varints. The anchor is the highest successor of
// the island before. Only every fourth record has an entry point, so a read skips at most three.

import (
	"encoding/binary"
	"slices"

	"github.com/crab/crab/internal/engine/bulk"
)

const (
	bridgeBlockBytes = 1 << 16
	// groupIslands is how many islands share an entry point into the blocks.
	groupIslands = 4
	offsetBits   = 40
)

// bridges holds each island's successors, in island order.
type bridges struct {
	blocks [][]byte
	// groups holds where each group begins: its block, above offsetBits of offset.
	groups bulk.Chunks[uint64]
	count  int64
	anchor uint32
}

// add records the successors of the next island, dropping repeats. It sorts targets.
func (b *bridges) add(island uint32, targets []uint32) {
	slices.Sort(targets)
	targets = slices.Compact(targets)
	b.count += int64(len(targets))
	if island%groupIslands == 0 {
		b.beginGroup(island)
	}
	block := &b.blocks[len(b.blocks)-1]
	data := append(*block, 0) // room for a short length
	start := len(data)
	if last := len(targets) - 1; last >= 0 {
		data = binary.AppendVarint(data, int64(targets[last])-int64(b.anchor))
		b.anchor = targets[last]
		for i := last; i > 0; i-- {
			data = binary.AppendUvarint(data, uint64(targets[i]-targets[i-1]))
		}
	}
	if length := len(data) - start; length < 0x80 {
		data[start-1] = byte(length)
	} else {
		data = slices.Replace(data, start-1, start, binary.AppendUvarint(nil, uint64(length))...)
	}
	*block = data
}

// beginGroup makes an entry point. A group stays in one block, which grows if it must.
func (b *bridges) beginGroup(island uint32) {
	if island == 0 {
		b.blocks = append(b.blocks, nil)
	} else if len(b.blocks[len(b.blocks)-1]) > bridgeBlockBytes*15/16 {
		b.blocks = append(b.blocks, make([]byte, 0, bridgeBlockBytes))
	}
	last := len(b.blocks) - 1
	b.groups.Push(uint64(last)<<offsetBits | uint64(len(b.blocks[last])))
	b.anchor = island
}

// appendOf appends an island's successors, from the highest down.
func (b *bridges) appendOf(targets []uint32, island uint32) []uint32 {
	group := *b.groups.At(island / groupIslands)
	data := b.blocks[group>>offsetBits]
	end := int(group & (1<<offsetBits - 1))
	target := island - island%groupIslands
	var at int
	var length, difference uint64
	for range island%groupIslands + 1 {
		length, at = uvarint(data, end)
		end = at + int(length)
		if length > 0 {
			difference, at = uvarint(data, at)
			target += uint32(difference>>1 ^ -(difference & 1)) // the lowest bit is the sign
		}
	}
	if length == 0 {
		return targets
	}
	targets = append(targets, target)
	for at < end {
		difference, at = uvarint(data, at)
		target -= uint32(difference)
		targets = append(targets, target)
	}
	return targets
}

// uvarint is binary.Uvarint for data that is known to be good, and small enough to inline.
func uvarint(data []byte, at int) (value uint64, next int) {
	for shift := 0; ; shift += 7 {
		b := data[at]
		at++
		value |= uint64(b&0x7f) << (shift & 63)
		if b < 0x80 {
			return value, at
		}
	}
}
