package grid

// Symmetry maps sets of cells to their images, a byte of the set at a time.
type Symmetry [][256]uint64

// The steps of a symmetry, as bits of its place in the list.
const (
	mirrorCols = 1 << iota
	mirrorRows
	swapAxes
)

// Symmetries lists the identity, the left-right mirror, the top-bottom mirror
// and the half turn; then, on a square, those four after swapping the axes.
func (g Grid) Symmetries() []Symmetry {
	all := make([]Symmetry, 4, 8)
	if g.Cols == g.Rows {
		all = all[:8]
	}
	for n := range all {
		images := make([]int, g.Cells())
		for cell := range images {
			col, row := cell%g.Cols, cell/g.Cols
			if n&swapAxes != 0 {
				col, row = row, col
			}
			if n&mirrorCols != 0 {
				col = g.Cols - 1 - col
			}
			if n&mirrorRows != 0 {
				row = g.Rows - 1 - row
			}
			images[cell] = row*g.Cols + col
		}
		all[n] = Permutation(images)
	}
	return all
}

// Permutation is the symmetry that takes each cell to images[cell].
func Permutation(images []int) Symmetry {
	s := make(Symmetry, (len(images)+7)/8)
	for cell, image := range images {
		for b := range 256 {
			s[cell/8][b] |= uint64(b>>(cell%8)&1) << image
		}
	}
	return s
}

// Of is the image of a set.
func (s Symmetry) Of(set uint64) (image uint64) {
	for i := range s {
		image |= s[i][byte(set)]
		set >>= 8
	}
	return image
}

// Images appends to buf a board of two sets under each symmetry.
func Images[B ~[2]uint64](symmetries []Symmetry, board B, buf []B) []B {
	for _, s := range symmetries {
		buf = append(buf, B{s.Of(board[0]), s.Of(board[1])})
	}
	return buf
}
