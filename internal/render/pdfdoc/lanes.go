package pdfdoc

// gutter is the least room between two lanes.
const gutter = 10.0

// lanes is the rows of a table, set side by side as in a newspaper: down one lane, and then down the next.
type lanes struct {
	count int
	// The first lane begins at left, and each other one a pitch further.
	left, pitch float64
	header      box
	rows        []box
	// trim is taken off the height of each row. Only a squeezed page uses it.
	trim float64
}

func lanesThatFit(width, room float64) int {
	return int((room + gutter + tolerance) / (width + gutter))
}

// addLanes puts the note first, since the rows have no single foot.
func (w *Writer) addLanes(note string, l lanes) {
	if note != "" {
		w.lead(noteSize, muted(note))
		w.Gap(4)
	}
	room := w.paper.textWidth() + gutter
	l.pitch = max(l.header.width+gutter, room/float64(l.count))
	l.left = margin - (l.pitch*float64(l.count)-room)/2
	w.endPiece(&l)
}

func (l *lanes) heightOf(rows []box) (height float64) {
	for _, row := range rows {
		height += row.height - l.trim
	}
	return height
}

// leastHeight is the room that is worth beginning in: that of the header and a few rows, or of a tall one.
func (l *lanes) leastHeight() float64 {
	const few = 3
	first := l.heightOf(l.rows[:min(few, len(l.rows))])
	return l.header.height + max(l.heightOf(l.rows[:1]), min(first, tallRow))
}

// deal fills the lanes to a height, and tells how many rows that takes.
func (l *lanes) deal(height float64) (dealt [][]box, taken int) {
	for len(dealt) < l.count && taken < len(l.rows) {
		first, used := taken, 0.0
		for ; taken < len(l.rows); taken++ {
			used += l.rows[taken].height - l.trim
			if used > height+tolerance {
				break
			}
		}
		if taken == 0 {
			taken++ // no page is tall enough for it
		}
		if taken == first {
			break
		}
		dealt = append(dealt, l.rows[first:taken])
	}
	return dealt, taken
}

// balanced deals the last rows, which fit this height, to lanes that are as even as can be.
func (l *lanes) balanced(most float64) [][]box {
	const step = 2
	for height := l.heightOf(l.rows) / float64(l.count); height < most; height += step {
		if dealt, taken := l.deal(height); taken == len(l.rows) {
			return dealt
		}
	}
	dealt, _ := l.deal(most)
	return dealt
}

// take removes the rows that fit a height, and gives them as a strip, each lane under its header.
func (l *lanes) take(room float64) strip {
	room -= l.header.height
	dealt, taken := l.deal(room)
	if taken == len(l.rows) {
		dealt = l.balanced(room)
	}
	l.rows = l.rows[taken:]
	tallest := 0.0
	for _, rows := range dealt {
		tallest = max(tallest, l.heightOf(rows))
	}
	return strip{height: l.header.height + tallest, paint: func(c *canvas, top float64) {
		for i, rows := range dealt {
			left := l.left + float64(i)*l.pitch
			l.header.paint(c, left, top)
			y := top + l.header.height
			for _, row := range rows {
				row.paint(c, left, y-l.trim/2)
				y += row.height - l.trim
			}
		}
	}}
}
