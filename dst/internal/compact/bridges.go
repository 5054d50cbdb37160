package compact

import (
	"encoding/binary"
	"slices"
)

const bridgeBlockBytes = 1 << 16

// bridges holds each island's successors, in island order. Breadth-first
// numbers put them close together, so a difference takes a byte or two.
type bridges struct {
	blocks []bridgeBlock
	count  int64
	// anchor is the number that the next island's first successor is told from.
	anchor uint32
}

type bridgeBlock struct {
	first uint32 // island
	data  []byte
}

// add records the successors of the next island, dropping repeats. It sorts targets.
func (b *bridges) add(island uint32, targets []uint32) {
	slices.Sort(targets)
	targets = slices.Compact(targets)
	need := binary.MaxVarintLen32 * (len(targets) + 1)
	if len(b.blocks) == 0 {
		b.blocks = append(b.blocks, bridgeBlock{})
	} else if len(b.blocks[len(b.blocks)-1].data)+need > bridgeBlockBytes {
		b.blocks, b.anchor = append(b.blocks, bridgeBlock{island, make([]byte, 0, bridgeBlockBytes)}), 0
	}
	block := &b.blocks[len(b.blocks)-1]
	data := binary.AppendUvarint(block.data, uint64(len(targets)))
	// The highest comes first: it is usually the newest island, next to the last one's.
	for i, target := range slices.Backward(targets) {
		if i == len(targets)-1 {
			data = binary.AppendVarint(data, int64(target)-int64(b.anchor))
			b.anchor = target
		} else {
			data = binary.AppendUvarint(data, uint64(targets[i+1]-target))
		}
	}
	block.data = data
	b.count += int64(len(targets))
}

// unpacked is a block's successor lists: island first+i has targets[starts[i]:starts[i+1]].
type unpacked struct {
	starts, targets []uint32
}

func (u *unpacked) load(block bridgeBlock) {
	u.starts, u.targets = append(u.starts[:0], 0), u.targets[:0]
	var anchor int64
	for data := block.data; len(data) > 0; u.starts = append(u.starts, uint32(len(u.targets))) {
		count, n := binary.Uvarint(data)
		if data = data[n:]; count == 0 {
			continue
		}
		step, n := binary.Varint(data)
		data, anchor = data[n:], anchor+step
		target := uint32(anchor)
		u.targets = append(u.targets, target)
		for range count - 1 {
			gap, n := binary.Uvarint(data)
			data, target = data[n:], target-uint32(gap)
			u.targets = append(u.targets, target)
		}
	}
}

// eachIsland visits every island with its successors, from the last to the first.
func (g *graph) eachIsland(stage string, visit func(island uint32, targets []uint32)) error {
	g.Meter.Stage(stage, int64(g.Len()))
	var u unpacked
	for _, block := range slices.Backward(g.bridges.blocks) {
		u.load(block)
		for i := len(u.starts) - 2; i >= 0; i-- {
			visit(block.first+uint32(i), u.targets[u.starts[i]:u.starts[i+1]])
		}
		if err := g.Meter.Update(int64(g.Len() - block.first)); err != nil {
			return err
		}
	}
	return nil
}
