package board

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/notation"
)

// holder is the owner of the piece on a place, or 3 if there is none.
func (p Pieces) holder(place Set) int {
	owner := 0
	for owner < len(p) && p[owner]&place == 0 {
		owner++
	}
	return owner
}

// PositionName implements [games.PositionNamer]: the rows from the top, and the mover, as in
// "w../.b./..# white". A neutral piece is #.
func (s *Shape) PositionName(p Pieces, mover games.Player) string {
	name := make([]byte, 0, 2*len(s.names))
	for _, row := range slices.Backward(s.rows) {
		for place := range (row & s.all).Each() {
			name = append(name, "wb#."[p.holder(place)])
		}
		name = append(name, '/')
	}
	return string(name[:len(name)-1]) + " " + mover.String()
}

// ParsePosition implements [games.PositionParser]. It also reads x for White and o for Black. The
// mover may be left out if that is White, and the players have equally many pieces.
func (s *Shape) ParsePosition(text string) (Pieces, games.Player, error) {
	if p, err := s.parseRows(text); err == nil && p[games.White].Count() == p[games.Black].Count() {
		return p, games.White, nil
	} else if err == nil {
		return p, games.White, errors.New(`say who is to move: add "white" or "black"`)
	}
	text, mover, _ := notation.CutMover(text, "x", "o")
	p, err := s.parseRows(text)
	if err != nil {
		err = fmt.Errorf("%w; a position looks like %q", err, s.PositionName(Pieces{}, games.White))
	}
	return p, mover, err
}

func (s *Shape) parseRows(text string) (p Pieces, err error) {
	rows := strings.Split(strings.ToLower(strings.Join(strings.Fields(text), "")), "/")
	if len(rows) != len(s.rows) {
		return p, fmt.Errorf("want %d rows separated by /, but got %d", len(s.rows), len(rows))
	}
	for i, row := range rows {
		marks, places := []rune(row), slices.Collect(s.Row(-1-i).Each())
		if len(marks) != len(places) {
			return p, fmt.Errorf("row %d from the top has %d places, not %d", i+1, len(marks), len(places))
		}
		for j, mark := range marks {
			switch mark {
			case 'w', 'x', '○':
				p[games.White] |= places[j]
			case 'b', 'o', '●':
				p[games.Black] |= places[j]
			case '#', '■':
				p[Neutral] |= places[j]
			case '.', '-', '_':
			default:
				return p, fmt.Errorf("%q is not w, b, # or a dot", mark)
			}
		}
	}
	return p, nil
}

// move is what tells two boards apart.
type move struct {
	// left and reached are the mover's, and blocked the new neutral pieces.
	left, reached, blocked Set
	// captures is set if reached held another piece.
	captures bool
	// removed is what else has gone, unless that is several pieces and so hardly a choice.
	removed Set
}

func moveBetween(from Pieces, mover games.Player, to Pieces) move {
	m := move{left: from[mover] &^ to[mover], reached: to[mover] &^ from[mover], blocked: to[Neutral] &^ from[Neutral]}
	if wasEmpty := m.reached &^ from.taken(); wasEmpty != 0 {
		m.reached = wasEmpty // the others were turned over
	}
	m.captures = m.reached&from.taken() != 0
	m.removed = from.taken() &^ to.taken() &^ m.left
	if m.left|m.reached|m.blocked == 0 {
		m.removed = from[mover.Opponent()] ^ to[mover.Opponent()] | from[Neutral]&^to[Neutral]
	} else if m.removed.Count() > 1 {
		m.removed = 0
	}
	return m
}

func (s *Shape) namesOf(set Set) (names []string) {
	for place := range set.Each() {
		names = append(names, s.names[place.index()])
	}
	return names
}

// MoveName implements [games.MoveNamer]. A piece is placed with "b2", moves with "a1-b2" and captures with
// "a1xb2". A single piece that goes from elsewhere is added, as in "a1-a3xa2". No change is "pass".
func (s *Shape) MoveName(from Pieces, mover games.Player, to Pieces) string {
	if from == to {
		return pass
	}
	m := moveBetween(from, mover, to)
	var name string
	add := func(joint string, set Set) {
		if set != 0 && name != "" {
			name += joint
		}
		name += strings.Join(s.namesOf(set), "-")
	}
	add("", m.left)
	if m.captures {
		add("x", m.reached)
	} else {
		add("-", m.reached)
	}
	add("/", m.blocked)
	add("x", m.removed)
	return name
}

const pass = "pass"

// Clicks implements [games.Clicker]: the places of the move's name, in that order. Two
// that are filled or emptied together can be clicked in either.
func (s *Shape) Clicks(from Pieces, mover games.Player, to Pieces) [][]string {
	if from == to {
		return [][]string{{pass}}
	}
	m := moveBetween(from, mover, to)
	way := slices.Concat(s.namesOf(m.left), s.namesOf(m.reached), s.namesOf(m.blocked), s.namesOf(m.removed))
	if len(way) == 2 && max(m.left.Count(), m.reached.Count(), m.blocked.Count(), m.removed.Count()) == 2 {
		return [][]string{way, {way[1], way[0]}}
	}
	return [][]string{way}
}
