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
	// left and reached are places of the pieces that are moved or placed, and captures is set if reached held another.
	left, reached Set
	captures      bool
	// placesOther is set if the mover places a piece of the opponent's.
	placesOther bool
	// blocked is where neutral pieces are added besides, and removed is what else has gone.
	blocked, removed Set
}

func moveBetween(from Pieces, mover games.Player, to Pieces) (m move) {
	for _, owner := range []games.Player{mover, Neutral, mover.Opponent()} {
		m.reached = to[owner] &^ from[owner]
		if m.reached == 0 {
			continue
		}
		m.left = from[owner] &^ to[owner]
		m.placesOther = owner == mover.Opponent() && m.left == 0
		if owner == mover {
			m.blocked = to[Neutral] &^ from[Neutral]
		}
		break
	}
	if wasEmpty := m.reached &^ from.taken(); wasEmpty != 0 {
		m.reached = wasEmpty // the others were turned over
	}
	m.captures = m.reached&from.taken() != 0
	m.removed = from.taken() &^ to.taken() &^ m.left
	return m
}

func (s *Shape) namesOf(set Set) (names []string) {
	for place := range set.Each() {
		names = append(names, s.names[place.index()])
	}
	return names
}

// The clicks that are on no place.
const (
	pass        = "pass"
	otherColour = "other colour"
)

// MoveName implements [games.MoveNamer]. A piece is placed with "b2", moves with "a1-b2" and captures with "a1xb2".
// Pieces that go from elsewhere are added, as in "a1-a3xa2", and so is a neutral one that comes: "a1-a3/c3".
// To place a piece of the opponent's is "b2=w" or "b2=b". No change is "pass".
func (s *Shape) MoveName(from Pieces, mover games.Player, to Pieces) string {
	if from == to {
		return pass
	}
	m := moveBetween(from, mover, to)
	if m.reached == 0 {
		return strings.Join(s.namesOf(m.removed), "-")
	}
	name := strings.Join(s.namesOf(m.reached), "-")
	switch left := strings.Join(s.namesOf(m.left), "-"); {
	case m.placesOther:
		name += [...]string{games.White: "=b", games.Black: "=w"}[mover]
	case left != "" && m.captures:
		name = left + "x" + name
	case left != "":
		name = left + "-" + name
	}
	for _, place := range s.namesOf(m.blocked) {
		name += "/" + place
	}
	for _, place := range s.namesOf(m.removed) {
		name += "x" + place
	}
	return name
}

// Clicks implements [games.Clicker]: the places of the move's name, in that order. Two
// that are filled or emptied together can be clicked in either.
func (s *Shape) Clicks(from Pieces, mover games.Player, to Pieces) [][]string {
	if from == to {
		return [][]string{{pass}}
	}
	m := moveBetween(from, mover, to)
	way := slices.Concat(s.namesOf(m.left), s.namesOf(m.reached), s.namesOf(m.blocked), s.namesOf(m.removed))
	switch {
	case m.placesOther:
		return [][]string{slices.Insert(way, 0, otherColour)}
	case len(way) == 2 && max(m.reached.Count(), m.removed.Count()) == 2:
		return [][]string{way, {way[1], way[0]}}
	}
	return [][]string{way}
}
