package places

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/crab/crab/games"
)

// Before is the picture that some moves start from.
type Before struct {
	picture       games.Picture
	names, pieces []string
}

// From prepares to read the moves from a picture.
func From(p games.Picture) Before { return Before{p, Names(p), Pieces(p)} }

// Move is the places that a move changes. It is empty if the two pictures cannot be compared.
type Move []change

type change struct {
	index          int
	name, was, now string
}

// MoveTo compares the picture with that after a move.
func (b Before) MoveTo(after games.Picture) (move Move) {
	pieces := Pieces(after)
	hasSamePlaces := slices.EqualFunc(b.picture.Places, after.Places, func(p, q games.Place) bool {
		return p.Name == q.Name
	})
	if len(pieces) != len(b.pieces) || len(after.Cells) != len(b.picture.Cells) || !hasSamePlaces {
		return nil
	}
	for i, piece := range pieces {
		if piece != b.pieces[i] && b.names[i] != "" {
			move = append(move, change{i, b.names[i], b.pieces[i], piece})
		}
	}
	return move
}

// Changed lists the changed places by their numbers.
func (m Move) Changed() (indexes []int) {
	for _, c := range m {
		indexes = append(indexes, c.index)
	}
	return indexes
}

func (m Move) where(holds func(change) bool) Move {
	return slices.DeleteFunc(slices.Clone(m), func(c change) bool { return !holds(c) })
}

// isBlank takes the texts with which games show an empty cell.
func isBlank(piece string) bool {
	return slices.Contains([]string{"", ".", "·", "_"}, strings.TrimSpace(piece))
}

func (c change) isLeft() bool   { return !isBlank(c.was) && isBlank(c.now) }
func (c change) isPlaced() bool { return isBlank(c.was) && !isBlank(c.now) }

// isDecrease reports a number that has gone down.
func (c change) isDecrease() bool {
	if c.was == "" || c.now == "" { // the usual case, for which Atoi would make an error
		return false
	}
	was, wasErr := strconv.Atoi(c.was)
	now, nowErr := strconv.Atoi(c.now)
	return wasErr == nil && nowErr == nil && now < was
}

// gist is the one or two places that a player would point at, in order. It is nil if that is in doubt.
func (m Move) gist() (gist Move, inAnyOrder bool) {
	if len(m) <= 1 {
		return m, false
	}
	left, placed := m.where(change.isLeft), m.where(change.isPlaced)
	var journeys []Move
	for _, from := range left {
		for _, to := range m.where(func(to change) bool { return to.now == from.was }) {
			journeys = append(journeys, Move{from, to})
		}
	}
	// If others than the traveller have moved too, as in a row that is pushed, it is no simple journey.
	othersAreTaken := len(m) == len(left)+1
	switch decreases := m.where(change.isDecrease); {
	case len(journeys) == 1 && othersAreTaken:
		return journeys[0], false
	case len(journeys) > 0:
		return nil, false
	case len(m) == 2 && (len(placed) == 2 || len(left) == 2):
		return m, true
	case len(decreases) == 1: // seeds are sown
		return decreases, false
	case len(placed) == 1 && m.onlyTakes(placed[0].now):
		return placed, false
	}
	return nil, false
}

// onlyTakes reports that every changed place is emptied or gets this piece, as in Go and Reversi.
func (m Move) onlyTakes(piece string) bool {
	return !slices.ContainsFunc(m, func(c change) bool { return !isBlank(c.now) && c.now != piece })
}

// Clicks guesses the ways to make the move. Two moves may get the same.
func (m Move) Clicks() [][]string {
	gist, inAnyOrder := m.gist()
	switch {
	case len(gist) == 1:
		return [][]string{{gist[0].name}}
	case inAnyOrder:
		return [][]string{{gist[0].name, gist[1].name}, {gist[1].name, gist[0].name}}
	case len(gist) == 2:
		return [][]string{{gist[0].name, gist[1].name}}
	}
	return nil
}

// shortName is "b2", "a1-b2" or "a1xb2". A number is named with its new value.
func (m Move) shortName() string {
	gist, inAnyOrder := m.gist()
	switch {
	case len(m) == 1 && m[0].isDecrease(), len(gist) == 0:
		return m.fullName()
	case len(gist) == 1:
		return gist[0].name
	case inAnyOrder:
		return min(gist[0].name, gist[1].name) + "-" + max(gist[0].name, gist[1].name)
	case isBlank(gist[1].was):
		return gist[0].name + "-" + gist[1].name
	}
	return gist[0].name + "x" + gist[1].name
}

// nameWithCaptures adds to the short name the other places that are emptied: "a1-b2xc3".
func (m Move) nameWithCaptures() string {
	gist, _ := m.gist()
	name := m.shortName()
	for _, c := range m.where(change.isLeft) {
		if len(gist) > 0 && !slices.Contains(gist, c) {
			name += "x" + c.name
		}
	}
	return name
}

// fullName tells every change: "a1=3/b2=x". A place that is emptied is "xa1".
func (m Move) fullName() string {
	var parts []string
	for _, c := range m {
		if isBlank(c.now) {
			parts = append(parts, "x"+c.name)
		} else {
			parts = append(parts, c.name+"="+c.now)
		}
	}
	return strings.Join(parts, "/")
}

// MoveNames names all the moves from the picture. A name is "" if the pictures do not tell the move from the others.
func (b Before) MoveNames(moves []Move) []string {
	if names := b.columnNames(moves); names != nil {
		return names
	}
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = m.shortName()
	}
	for _, longer := range []func(Move) string{Move.nameWithCaptures, Move.fullName} {
		for _, i := range repeated(names) {
			names[i] = longer(moves[i])
		}
	}
	for _, i := range repeated(names) {
		names[i] = ""
	}
	return names
}

// columnNames is for a grid that has captions only below it, as in Connect Four. It is nil
// unless each move changes one cell, in a column of its own.
func (b Before) columnNames(moves []Move) (names []string) {
	p, columns := b.picture, Columns(b.picture)
	if len(p.Places) > 0 || p.Rows != nil || len(p.Columns) < columns {
		return nil
	}
	for _, m := range moves {
		if len(m) != 1 || !m[0].isPlaced() {
			return nil
		}
		names = append(names, cmp.Or(p.Columns[m[0].index%columns], m[0].name))
	}
	if len(repeated(names)) > 0 {
		return nil
	}
	return names
}

// repeated lists where the names are that occur more than once.
func repeated(names []string) (indexes []int) {
	counts := make(map[string]int, len(names))
	for _, name := range names {
		counts[name]++
	}
	for i, name := range names {
		if counts[name] > 1 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
