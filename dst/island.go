package dst

import (
	"errors"
	"strconv"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Island is a position with its label. Those of its methods that return no
// error panic if the game does.
type Island[B comparable] struct {
	games.Position[B]
	Label   Label
	Verdict Verdict
	at      site
}

// site is an island of a solution, with the board boxed. Its core is nil in
// the zero Island.
type site struct {
	core *solution
	entry
}

var errNoIsland = errors.New("this island is not from a solution")

func newIsland[B comparable](core *solution, e entry) Island[B] {
	if e.position.Board == nil {
		return Island[B]{}
	}
	return Island[B]{adapter.Unbox[B](e.position), e.label(), e.verdict(), site{core, e}}
}

// ID is the short name for tables and diagrams, such as "1W".
func (i Island[B]) ID() string { return i.at.id() }

func (s site) id() string {
	if s.core == nil {
		return ""
	}
	photo, _ := s.core.table.place(s.entry)
	letters := "WB"
	if s.core.settings.IDs == SpanishIDs {
		letters = "NB"
	}
	return strconv.FormatInt(photo, 10) + letters[s.position.Mover:s.position.Mover+1]
}

// Depth is the number of plies from the nearest start, or -1 if the engine does not know it.
func (i Island[B]) Depth() int {
	if i.at.core == nil {
		return 0
	}
	_, depth := i.at.core.table.place(i.at.entry)
	return depth
}

// Name is the position in the game's notation.
func (i Island[B]) Name() string {
	if i.at.core == nil {
		return ""
	}
	return i.at.core.rules.Name(i.at.position)
}

// Picture draws the board, if the game can.
func (i Island[B]) Picture() (picture games.Picture, ok bool) {
	if i.at.core == nil {
		return games.Picture{}, false
	}
	return i.at.core.rules.Picture(i.at.position)
}

// Images lists the distinct boards that play like this one, itself included.
func (i Island[B]) Images() (boards []B) {
	if i.at.core != nil {
		for _, image := range i.at.core.rules.Images(i.at.position) {
			boards = append(boards, image.Board.(B))
		}
	}
	return boards
}

// String is the label and what it means: "P6: White, to move, wins in 5 plies".
func (i Island[B]) String() string { return explain(i.Label, i.Verdict, i.Mover) }

// Score is the Z score of a T island, and 0 for any other.
func (i Island[B]) Score() (float64, error) { return i.at.score() }

// Play is the island that a list of moves, such as "b2 a1", reaches from here.
func (i Island[B]) Play(moves string) (Island[B], error) {
	e, err := i.at.play(moves)
	return newIsland[B](i.at.core, e), err
}

func (s site) play(moves string) (e entry, err error) {
	defer adapter.Catch(&err)
	if s.core == nil {
		return entry{}, errNoIsland
	}
	line, err := s.core.rules.Play(s.position, moves)
	switch {
	case err != nil:
		return entry{}, err
	case len(line) == 0:
		return s.entry, nil
	}
	last := line[len(line)-1]
	if e, err = s.after(len(line), last); err != nil {
		return entry{}, s.core.rules.Missing(last, err)
	}
	return e, nil
}

// Untyped is the same island with its board type hidden.
func (i Island[B]) Untyped() Island[Board] { return newIsland[Board](i.at.core, i.at.entry) }
