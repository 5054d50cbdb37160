// Package packing turns boards into short keys and back, with no help from the game.
//
// A board is a list of scalars. A [Layout] gives each only the bits that its values need, as a
// [Learner] has seen them: [5][5]int with three values a cell takes 50 bits. A board that does
// not fit is shown to a learner, which makes a wider layout.
//
// Keys compare as their boards do, scalar by scalar, under every layout. So widening keeps a sorted
// list sorted, and the lowest of a board's images stays the lowest. A board costs a step for each scalar.
package packing

import (
	"reflect"
	"slices"
)

// Layout says where each scalar of a board lies in a key. It never changes.
type Layout struct {
	// Words is the length of a key. The first word counts most.
	Words int

	// freeBits is how many of the lowest bits of the last word are left to the caller.
	freeBits  uint
	boardType reflect.Type
	scalars   []scalar
	// fields has those of each scalar.
	fields [][]field
	// Each scalar is in one of rows, or else listed in others.
	rows   []row
	others []int
}

// row is integers that follow one another in a board and in a key, and are coded alike. Its field is that of the last.
type row struct {
	field
	first scalar
	len   int
}

func (l *Layout) findRows() {
	l.rows, l.others = nil, nil
	for i, s := range l.scalars {
		if s.kind == nil || s.kind.pack == nil || l.fields[i][0].alphabet != nil {
			l.others = append(l.others, i)
			continue
		}
		if last := len(l.rows) - 1; last >= 0 && l.rows[last].goesOnWith(s, l.fields[i][0]) {
			l.rows[last].field = l.fields[i][0]
			l.rows[last].len++
		} else {
			l.rows = append(l.rows, row{l.fields[i][0], s, 1})
		}
	}
}

func (r *row) goesOnWith(s scalar, f field) bool {
	isNext := s.kind == r.first.kind && s.offset == r.first.offset+uintptr(r.len)*s.kind.size
	return isNext && f.bits == r.bits && f.base == r.base && f.word == r.word && f.shift+f.bits == r.shift
}

// place fills the words from the last field up. No field lies in two.
func (l *Layout) place() *Layout {
	l.Words = 1
	used := l.freeBits
	for _, fields := range slices.Backward(l.fields) {
		for i := range slices.Backward(fields) {
			f := &fields[i]
			if used+f.bits > 64 {
				l.Words++
				used = 0
			}
			f.word, f.shift = l.Words, used
			used += f.bits
		}
	}
	for _, fields := range l.fields {
		for i := range fields {
			fields[i].word = l.Words - fields[i].word
		}
	}
	l.findRows()
	return l
}
