package rules

import "slices"

// Endless play is a draw, so a strategy can give up a win without one bad move:
// it need only go round among won positions.
//
// So the bridges between won positions are searched for a cycle. Each position
// is tried in turn as the one that repeats, and then dropped, with all that no
// cycle leads to any more. What is left always holds every cycle not yet tried.
// With no cycle that takes linear time, and at worst one breadth-first search for
// each position.

// shortestLoop finds the shortest game that repeats a won position, or nil.
func (s *playout) shortestLoop() (*Way, error) {
	inDegree := make([]int32, len(s.visits))
	for _, next := range s.winning {
		for _, to := range next {
			inDegree[to]++
		}
	}
	drop := func(first int32) {
		stack := []int32{first}
		for len(stack) > 0 {
			from := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, to := range s.winning[from] {
				inDegree[to]--
				if inDegree[to] == 0 {
					stack = append(stack, to)
				}
			}
			delete(s.winning, from)
		}
	}
	for index := range inDegree {
		if inDegree[index] == 0 {
			drop(int32(index))
		}
	}
	var best []int32
	var repeats int32
	for index := range int32(len(s.visits)) {
		if s.winning[index] == nil {
			continue
		}
		if err := s.meter.Err(); err != nil {
			return nil, err
		}
		longest := len(s.visits)
		if best != nil { // the way there and the cycle must together be shorter than the best
			longest = len(best) + int(s.visits[repeats].depth-s.visits[index].depth) - 1
		}
		if cycle := s.cycleThrough(index, longest); cycle != nil {
			best, repeats = cycle, index
		}
		drop(index)
	}
	if best == nil {
		return nil, nil
	}
	return s.way(repeats, best...)
}

// cycleThrough lists the positions of a shortest way from home back to it, of at most so many moves.
func (s *playout) cycleThrough(home int32, longest int) []int32 {
	parents := map[int32]int32{}
	level := []int32{home}
	for ; longest > 0 && len(level) > 0; longest-- {
		var next []int32
		for _, from := range level {
			for _, to := range s.winning[from] {
				if to == home {
					cycle := []int32{home}
					for at := from; at != home; at = parents[at] {
						cycle = append(cycle, at)
					}
					slices.Reverse(cycle)
					return cycle
				}
				if _, seen := parents[to]; !seen {
					parents[to] = from
					next = append(next, to)
				}
			}
		}
		level = next
	}
	return nil
}
