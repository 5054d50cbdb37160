package layered

// This file goes between positions and keys. A key is a packed board above one or two bits of marks.
// A class has the lowest key of its images, and with colours folded White is to move.

import (
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/engine/bulk"
	"github.com/crab/crab/internal/engine/layered/packing"
	"github.com/crab/crab/internal/engine/layered/runs"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// The marks of a key.
const (
	moverBit = 1
	// unusualBit is there if images are folded. It marks a class that does not have the usual
	// number of them, so that the images of the others need not be counted.
	unusualBit = 2
)

// folding is how positions become classes.
type folding struct {
	adapter.Folds
	usualImages int
}

func (f folding) markBits() uint {
	if f.Images {
		return 2
	}
	return 1
}

// packer is for one goroutine. Its methods that begin with "ask" call the game.
type packer struct {
	batch   *adapter.Batch
	folding *folding
	packing.Packer
	// successors is those of the batch. Of those at some places, forms has the images, if they are folded.
	successors, forms adapter.Array
	places            []int32

	formKeys []uint64
	orderer  *runs.Orderer
}

func newPacker(g *graph) *packer { return &packer{batch: g.game.NewBatch(), folding: &g.folds} }

func moverOf(key []uint64) games.Player { return games.Player(key[len(key)-1] & moverBit) }

// unpack makes the batch's boards those of some keys.
func (p *packer) unpack(layout *packing.Layout, keys []uint64) {
	words := layout.Words
	p.Unpack(layout, keys, p.batch.Boards(len(keys)/words))
	for i := range p.batch.Movers {
		p.batch.Movers[i] = games.Player(keys[(i+1)*words-1] & moverBit)
	}
}

// position is that of one key. It takes the place of the batch's boards.
func (p *packer) position(layout *packing.Layout, key []uint64) adapter.Position {
	p.unpack(layout, key)
	return adapter.Position{Board: p.batch.Board(0), Mover: moverOf(key)}
}

// askImageCount sums the sizes of the classes of the batch's boards from one on, which have these keys.
func (p *packer) askImageCount(from int, keys []uint64, words int) (sum int64, err error) {
	if !p.folding.Images {
		return int64(len(keys) / words), nil
	}
	for i := range len(keys) / words {
		images := p.folding.usualImages
		if keys[(i+1)*words-1]&unusualBit != 0 {
			if images, err = p.batch.CountImages(from + i); err != nil {
				return 0, err
			}
		}
		sum += int64(images)
	}
	return sum, nil
}

func (p *packer) askSuccessors() (err error) {
	p.successors, err = p.batch.Successors(p.folding.Colours)
	p.forms = p.successors
	return err
}

// askImages is for the successors at p.places.
func (p *packer) askImages() (err error) {
	if p.folding.Images {
		p.forms, err = p.batch.Images(p.places)
	}
	return err
}

// askAllImages is for every successor.
func (p *packer) askAllImages() error {
	p.places = bulk.Resize(p.places, p.successors.Len)
	for i := range p.places {
		p.places[i] = int32(i)
	}
	return p.askImages()
}

// askForms makes some positions the batch's successors, with all their images.
func (p *packer) askForms(positions ...adapter.Position) error {
	p.batch.SetSuccessors(positions...)
	if err := p.askSuccessors(); err != nil {
		return err
	}
	return p.askAllImages()
}

// appendPlainKeys appends the key of each successor as it is. Those mean nothing unless they all fit.
func (p *packer) appendPlainKeys(buf []uint64, layout *packing.Layout) (_ []uint64, fit bool) {
	words := layout.Words
	buf, keys := bulk.Extend(buf, p.successors.Len*words)
	fit = p.Pack(layout, p.successors, keys)
	if !p.folding.Colours {
		for i, mover := range p.batch.NextMovers {
			keys[(i+1)*words-1] |= uint64(mover)
		}
	}
	return buf, fit
}

// appendClassKeys is the same for the classes of the successors whose images were asked for.
func (p *packer) appendClassKeys(buf []uint64, layout *packing.Layout) (_ []uint64, fit bool) {
	if !p.folding.Images {
		return p.appendPlainKeys(buf, layout)
	}
	words := layout.Words
	buf, keys := bulk.Extend(buf, len(p.places)*words)
	p.formKeys = bulk.Resize(p.formKeys, p.forms.Len*words)
	fit = p.Pack(layout, p.forms, p.formKeys)
	from := 0
	for i, end := range p.batch.ImageEnds {
		forms := p.formKeys[from : int(end)*words]
		from += len(forms)
		var marks uint64
		if !p.folding.Colours {
			marks = uint64(p.batch.NextMovers[p.places[i]])
		}
		if words == 1 && len(forms) == 2 && forms[0] != forms[1] && p.folding.usualImages == 2 { // a mirror
			keys[i] = min(forms[0], forms[1]) | marks
			continue
		}
		if p.countDistinct(forms, words) != p.folding.usualImages {
			marks |= unusualBit
		}
		copy(keys[i*words:][:words], forms[lowest(forms, words)*words:])
		keys[(i+1)*words-1] |= marks
	}
	return buf, fit
}

// askIfClosed reports whether each successor is in the class whose key appendClassKeys has just given it.
func (p *packer) askIfClosed(words int) (isClosed bool, err error) {
	from := 0
	for i, end := range p.batch.ImageEnds {
		image := from + lowest(p.formKeys[from*words:int(end)*words], words)
		if isClosed, err = p.batch.LeadsBack(p.places[i], image); !isClosed {
			return false, err
		}
		from = int(end)
	}
	return true, nil
}

// lowest is the place of the lowest key.
func lowest(keys []uint64, words int) int {
	best := 0
	for at := words; at < len(keys); at += words {
		isTied := keys[at] == keys[best]
		if keys[at] < keys[best] || isTied && slices.Compare(keys[at:at+words], keys[best:best+words]) < 0 {
			best = at
		}
	}
	return best / words
}

func (p *packer) countDistinct(keys []uint64, words int) (distinct int) {
	const few = 24 // to compare every pair is faster than to sort up to about here
	if len(keys) > few*words {
		if p.orderer == nil {
			p.orderer = new(runs.Orderer)
		}
		p.orderer.Order(keys, words)
		return len(p.orderer.Sorted) / words
	}
	for end := words; end <= len(keys); end += words {
		distinct++
		for other := words; other < end; other += words {
			if keys[other-1] == keys[end-1] && slices.Equal(keys[other-words:other], keys[end-words:end]) {
				distinct--
				break
			}
		}
	}
	return distinct
}
