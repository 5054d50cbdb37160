package rules

import "slices"

// Matching is subgraph isomorphism, by backtracking over lines alone. Cells
// that lie on the same lines differ only in their signs, so it is enough to
// count those. The worst case is (board's lines)^(pattern's lines) steps.

// tally counts the cells of a set, and those of each sign.
type tally [3]uint8

func (g *Graph) tally(set uint64) tally {
	return tally{uint8(size(set)), uint8(size(set & g.Signs[0])), uint8(size(set & g.Signs[1]))}
}

// pattern is a graph made ready for matching.
type pattern struct {
	lines []uint64
	// shared[i][j], for j up to i, counts what lines i and j have in common.
	shared  [][]tally
	regions []region
}

// region is the cells that lie on just the same lines as one cell.
type region struct {
	cell   uint64
	tally  tally
	action bool
}

func compile(g Graph, actions uint64) *pattern {
	p := &pattern{lines: g.Lines, shared: make([][]tally, len(g.Lines))}
	for i, line := range g.Lines {
		for _, other := range g.Lines[:i+1] {
			p.shared[i] = append(p.shared[i], g.tally(line&other))
		}
	}
	for left := union(g.Lines); left != 0; {
		cells := g.alongside(left & -left)
		p.regions = append(p.regions, region{left & -left, g.tally(cells), cells&actions != 0})
		left &^= cells
	}
	return p
}

// image is the cells that lie on the chosen lines as cell does on its own.
func image(cell uint64, own, chosen []uint64) uint64 {
	cells := ^uint64(0)
	for i, line := range own {
		if line&cell != 0 {
			cells &= chosen[i]
		} else {
			cells &^= chosen[i]
		}
	}
	return cells
}

// each visits every choice of the board's lines that fits, until visit says no.
func (p *pattern) each(board Graph, visit func(lines []uint64) bool) {
	p.extend(&board, make([]uint64, 0, len(p.lines)), visit)
}

func (p *pattern) extend(board *Graph, chosen []uint64, visit func([]uint64) bool) bool {
	depth := len(chosen)
	if depth == len(p.lines) {
		for _, r := range p.regions {
			if board.tally(image(r.cell, p.lines, chosen)) != r.tally {
				return true
			}
		}
		return visit(chosen)
	}
	want := p.shared[depth]
lines:
	for _, line := range board.Lines {
		if board.tally(line) != want[depth] || slices.Contains(chosen, line) {
			continue
		}
		for j, other := range chosen {
			if board.tally(line&other) != want[j] {
				continue lines
			}
		}
		if !p.extend(board, append(chosen, line), visit) {
			return false
		}
	}
	return true
}

func (p *pattern) occursIn(board Graph) (found bool) {
	p.each(board, func([]uint64) bool { found = true; return false })
	return found
}

// actions is the board's cells on which some match would act.
func (p *pattern) actions(board Graph) (cells uint64) {
	p.each(board, func(lines []uint64) bool {
		for _, r := range p.regions {
			if r.action {
				cells |= image(r.cell, p.lines, lines)
			}
		}
		return true
	})
	return cells & board.Empty()
}
