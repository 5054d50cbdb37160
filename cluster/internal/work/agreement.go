package work

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/storage/compress"
)

// Fetched is an archive for [Solve.Assemble] that holds a small game in memory, packed as in a file.
type Fetched struct{ engine.MemoryArchive }

// Pack implements [engine.Archive].
func (Fetched) Pack(block []byte) []byte { return compress.Pack(block) }

// Block implements [engine.Archive].
func (f Fetched) Block(id, n int) ([]byte, error) {
	packed, _ := f.MemoryArchive.Block(id, n)
	return compress.Unpack(packed)
}

// CheckAgreement fails unless the workers' table has the same label for every island of ours.
func CheckAgreement(game *adapter.Game, ours, theirs engine.Table) (err error) {
	failure := ours.Each(func(e engine.Entry) bool {
		var their engine.Entry
		their, err = theirs.Find(e.Position)
		if errors.Is(err, adapter.ErrNotReached) || err == nil && (their.Result != e.Result || their.Index != e.Index) {
			err = fmt.Errorf("the workers' label of %q is not the one found here; "+
				"gametest.Check finds a fault in a game's index, images or twins", game.Name(e.Position))
		}
		return err == nil
	})
	return cmp.Or(failure, err)
}
