package dst

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/gamekit/adapter"
)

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

// Each tier of the tuned path is the section of its own number. These are the others.
const (
	summarySection = -1
	islandsSection = -2
	lookupSection  = -3
)

// plan is what the labels in an archive depend on.
type plan struct {
	LowestTrap bool `json:"lowest_trap"`
	// Start is the board that was solved from, if there is one, and Mover its player.
	Start []byte       `json:"start"`
	Mover games.Player `json:"mover"`
	// Rules is a digest of some play, by which another game is told.
	Rules uint64 `json:"rules,string"`
}

// summary is the note of the last section.
type summary struct {
	plan
	Engine   string `json:"engine"`
	Symmetry bool   `json:"symmetry"`
	Tiers    []int  `json:"tiers"`
	Totals   Totals `json:"totals"`
}

func (s *solution) plan(game typed) plan {
	p := plan{LowestTrap: s.settings.Z == ZMin}
	if s.start != nil {
		p.Start, p.Mover = game.codec.Append([]byte{}, s.start.Board), s.start.Mover
	}
	p.Rules = digestRules(game, s.start)
	return p
}

// digestRules plays a few seeded games from the start, or from the first of many.
func digestRules(game typed, start *adapter.Position) uint64 {
	for first := range game.rules.Starts() {
		if start == nil {
			start = &first
		}
		break
	}
	if start == nil {
		return 0
	}
	digest, random := fnv.New64a(), rand.NewPCG(1, 2)
	type move struct {
		adapter.Position
		bytes []byte
	}
	for work, p := 0, *start; work < 2000; work++ {
		result, next := game.rules.Bridges(p)
		moves := make([]move, len(next))
		for i, to := range next {
			moves[i] = move{to, append(game.codec.Append(nil, to.Board), byte(to.Mover))}
		}
		slices.SortFunc(moves, func(a, b move) int { return bytes.Compare(a.bytes, b.bytes) }) // their order changes no label
		all := []byte{byte(result)}
		for _, m := range moves {
			all = append(all, m.bytes...)
		}
		_, _ = digest.Write(all) // a hash takes anything
		if p, work = *start, work+len(next); len(next) > 0 {
			p = moves[random.Uint64()%uint64(len(next))].Position
		}
	}
	return digest.Sum64()
}

func (s *solution) begin(game typed, archive Archive) error {
	note, err := json.Marshal(s.plan(game))
	if err != nil {
		return err
	}
	return archive.Begin(note)
}

// finish saves what is not saved yet.
func (s *solution) finish(game typed, o options, meter *progress.Meter) error {
	sum := summary{plan: s.plan(game), Engine: s.effort.Engine, Symmetry: s.settings.Symmetry, Totals: s.totals}
	if t, ok := s.table.(*tunedTable); ok {
		sum.Tiers = t.tiers
	} else if err := saveIslands(s.table, s.totals.Islands, game.codec, o.archive, meter); err != nil {
		return err
	}
	note, err := json.Marshal(sum)
	if err != nil {
		return err
	}
	return o.archive.Put(summarySection, note, nil)
}

// reopen takes the table from a finished archive.
func (s *solution) reopen(game typed, o options, askedFor *adapter.Position) (err error) {
	var sum summary
	if note, _, _ := o.archive.Section(summarySection); json.Unmarshal(note, &sum) != nil || sum.Mover > games.Black {
		return errors.New("the stored table has no summary that can be read")
	}
	if s.start = nil; sum.Start != nil {
		s.start = &adapter.Position{Mover: sum.Mover}
		if s.start.Board, err = game.codec.Decode(sum.Start); err != nil {
			return indexed.ErrMismatch
		}
	}
	if digestRules(game, s.start) != sum.Rules {
		return fmt.Errorf("%w: it was solved under other rules", indexed.ErrMismatch)
	}
	stored := map[bool]ZRule{true: ZMin}[sum.LowestTrap]
	if o.choseZ && (o.Z == ZMin) != sum.LowestTrap {
		return fmt.Errorf("the table was solved with the z rule %v; solve the game again for %v", stored, o.Z)
	} else if !o.choseZ {
		s.settings.Z = stored
	}
	s.effort.Engine, s.effort.Stored = sum.Engine, true
	if err := s.openTable(game, o, sum); err != nil {
		return err
	}
	if askedFor != nil {
		s.start = askedFor
	}
	if s.start != nil {
		s.opening, err = s.at(*s.start)
	}
	return err
}

func (s *solution) openTable(game typed, o options, sum summary) error {
	s.settings.Symmetry, s.totals = sum.Symmetry, sum.Totals
	if sum.Engine != Tuned.String() {
		s.table = openIslands(s, game.codec, o.archive)
		return nil
	}
	index := game.indexed()
	if index == nil {
		return indexed.ErrMismatch
	}
	t, err := indexed.Open(index, o.archive, sum.Tiers, s.cacheBytes)
	if err != nil {
		return err
	}
	// The tiers hold the totals both folded and not, so either view can be had.
	s.settings.Symmetry = sum.Symmetry || o.Symmetry && index.Folded
	s.table = &tunedTable{Table: t, solution: s, tiers: sum.Tiers, withImages: sum.Totals.WithImages}
	if s.totals = s.table.totals(); !s.totals.ManyStarts {
		s.totals.ManyStarts, s.totals.Starts = sum.Totals.ManyStarts, sum.Totals.Starts
	}
	return nil
}

// memoryArchive holds the tiers of a solve that is not saved.
type memoryArchive struct{ sections map[int]memorySection }

type memorySection struct {
	note   []byte
	blocks [][]byte
}

func (a *memoryArchive) Section(id int) ([]byte, int, bool) {
	section, ok := a.sections[id]
	return section.note, len(section.blocks), ok
}

func (a *memoryArchive) Block(id, n int) ([]byte, error) { return a.sections[id].blocks[n], nil }
func (*memoryArchive) Pack(block []byte) []byte          { return bytes.Clone(block) }

func (a *memoryArchive) Put(id int, note []byte, packed [][]byte) error {
	a.sections[id] = memorySection{note, packed}
	return nil
}
