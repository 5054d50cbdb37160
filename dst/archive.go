package dst

// Archive is where a solve saves its work: numbered sections, each a short note
// and some blocks. Package store keeps one in a file. Section, Block and Pack
// must be safe for concurrent use.
type Archive interface {
	// Begin starts a solve. Sections that were put under the same plan are
	// kept, and the solve goes on from them; all others are dropped.
	Begin(plan []byte) error
	// Section gives the note of a section and the number of its blocks, if it is there.
	Section(id int) (note []byte, blocks int, ok bool)
	// Block reads a block as it was before Pack.
	Block(id, n int) ([]byte, error)
	// Pack makes a copy of a block to give to Put. It may compress it.
	Pack(block []byte) []byte
	// Put adds a section. A nil block is an empty one.
	Put(id int, note []byte, packed [][]byte) error
	// Finished reports that the archive holds a whole solution, and takes no more.
	Finished() bool
}
