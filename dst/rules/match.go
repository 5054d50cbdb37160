package rules

import "slices"

// Matching is subgraph isomorphism, by backtracking over lines alone. Cells
// that lie on the same lines differ only in their signs, so it is enough to
// count those. The worst case is (board's lines)^(pattern's lines) steps.

// count is the number of cells in a set, and of those with each sign.
type count [3]uint8

func (g *Graph) count(set uint64) count {
	return count{uint8(size(set)), uint8(size(set & g.Signs[0])), uint8(size(set & g.Signs[1]))}
}

// pattern is a graph made ready for matching.
type pattern struct {
	lines []uint64
	// shared[i][j], for j up to i, counts what lines i and j have in common.
	shared  [][]count
	regions []region
}

// region is the cells that lie on just the same lines as one cell.
type region struct {
	cell   uint64
	count  count
	action bool
}

// compile makes a pattern of g, which acts on the regions that hold one of the actions.
func compile(g Graph, actions uint64) *pattern {
	p := &pattern{lines: g.Lines, shared: make([][]count, len(g.Lines))}
	for i, line := range g.Lines {
		for _, other := range g.Lines[:i+1] {
			p.shared[i] = append(p.shared[i], g.count(line&other))
		}
	}
	for _, cells := range g.regions(union(g.Lines)) {
		p.regions = append(p.regions, region{lowest(cells), g.count(cells), cells&actions != 0})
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

// extend chooses the next line. Those chosen so far hold and share what the
// pattern's do. It returns false once visit has.
func (p *pattern) extend(board *Graph, chosen []uint64, visit func([]uint64) bool) bool {
	depth := len(chosen)
	if depth == len(p.lines) {
		for _, r := range p.regions {
			if board.count(image(r.cell, p.lines, chosen)) != r.count {
				return true
			}
		}
		return visit(chosen)
	}
	want := p.shared[depth]
lines:
	for _, line := range board.Lines {
		if board.count(line) != want[depth] || slices.Contains(chosen, line) {
			continue
		}
		for j, other := range chosen {
			if board.count(line&other) != want[j] {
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
	p.each(board, func([]uint64) bool {
		found = true
		return false
	})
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

// matcher is a rule made ready for play.
type matcher struct {
	Rule
	input  *pattern
	guards []*pattern
}

func prepare(r Rule) *matcher {
	m := &matcher{Rule: r, input: compile(r.Input, r.Actions)}
	for _, guard := range r.Unless {
		m.guards = append(m.guards, compile(guard, 0))
	}
	return m
}

// cells is where the rule plays on a board whose first sign is the mover's.
func (m *matcher) cells(board Graph) uint64 {
	if m.Role == Defend {
		board = board.swapped()
	}
	cells := m.input.actions(board)
	if cells != 0 && slices.ContainsFunc(m.guards, func(guard *pattern) bool { return guard.occursIn(board) }) {
		return 0
	}
	return cells
}

// ranking is rules in the order in which they are tried.
type ranking []*matcher

func rank(rules []Rule) (r ranking) {
	for _, rule := range rules {
		r = append(r, prepare(rule))
	}
	return r
}

// first gives the index of the first rule that matches, and its cells. With no
// match it gives len(r) and every empty cell.
func (r ranking) first(board Graph) (int, uint64) {
	for i, m := range r {
		if cells := m.cells(board); cells != 0 {
			return i, cells
		}
	}
	return len(r), board.Empty()
}
