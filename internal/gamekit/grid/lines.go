package grid

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/crab/crab/games"
)

// Lines finds K cells in a row, across, up or on a diagonal.
type Lines struct {
	Grid
	K          int
	directions []direction
}

type direction struct {
	step uint
	// origins is the cells from which a whole line fits on the grid.
	origins uint64
}

// NewLines checks the grid and prepares for lines of k cells.
func NewLines(g Grid, k int) (Lines, error) {
	if err := g.Check(); err != nil {
		return Lines{}, err
	}
	if k < 1 || k > 64 {
		return Lines{}, fmt.Errorf("k must be from 1 to 64, not %d", k)
	}
	lines := Lines{Grid: g, K: k}
	for _, way := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
		d := direction{step: uint(way[0] + way[1]*g.Cols)}
		for cell := range g.Cells() {
			if _, fits := g.Step(cell, way[0]*(k-1), way[1]*(k-1)); fits {
				d.origins |= 1 << cell
			}
		}
		if d.origins != 0 {
			lines.directions = append(lines.directions, d)
		}
	}
	return lines, nil
}

// In reports whether the set holds a line.
func (l *Lines) In(set uint64) bool {
	if l.K == 4 { // the usual length, with no branch to mispredict
		var runs uint64
		for _, d := range l.directions {
			pairs := set & (set >> (d.step & 63))
			runs |= pairs & (pairs >> (2 * d.step & 63)) & d.origins
		}
		return runs != 0
	}
	for _, d := range l.directions {
		run := set & d.origins
		for i, shifted := 1, set; i < l.K; i++ {
			shifted >>= d.step & 63
			run &= shifted
		}
		if run != 0 {
			return true
		}
	}
	return false
}

// ParseGame reads a position of a game in which x and o place marks in turn
// until one has a line. It refuses one that play cannot have led to. lastOf
// gives those cells of a full set that could have been filled last.
func (l *Lines) ParseGame(text string, lastOf func(taken uint64) uint64) (marks [2]uint64, mover games.Player, err error) {
	text, said, saysMover := l.CutMover(text)
	if marks[games.White], marks[games.Black], err = l.Parse(text); err != nil {
		return marks, mover, err
	}
	xs, os := bits.OnesCount64(marks[games.White]), bits.OnesCount64(marks[games.Black])
	if xs != os && xs != os+1 {
		return marks, mover, fmt.Errorf("there are %d x and %d o, but x moves first and turns alternate", xs, os)
	}
	mover = games.Player(xs - os)
	last := marks[mover.Opponent()]
	switch {
	case saysMover && said != mover:
		return marks, mover, fmt.Errorf("with %d x and %d o it is %v to move", xs, os, mover)
	case l.In(marks[mover]):
		return marks, mover, errors.New("the player to move has a line, so the game ended before the last move")
	case last == 0:
		return marks, mover, nil
	}
	for cells := last & lastOf(marks[0]|marks[1]); cells != 0; cells &= cells - 1 {
		if !l.In(last &^ (cells & -cells)) {
			return marks, mover, nil
		}
	}
	return marks, mover, errors.New("no last move can have led here from a game that was still going on")
}

// Sets lists every line as a set of cells.
func (l *Lines) Sets() (sets []uint64) {
	for _, d := range l.directions {
		for origins := d.origins; origins != 0; origins &= origins - 1 {
			var line uint64
			for i := range uint(l.K) {
				line |= origins & -origins << (i * d.step)
			}
			sets = append(sets, line)
		}
	}
	slices.Sort(sets)
	return slices.Compact(sets) // a line of one cell runs in every direction
}
