package rules

import "slices"

// Endless play is a draw, so a strategy can give up a win without one bad move:
// it need only go round among won positions.

// shortestLoop finds the shortest game that repeats a won position. It tries
// each position in turn as the one that repeats, and then drops it, with all
// that no cycle leads to any more. With no cycle that takes linear time.
func (s *search) shortestLoop() (*Way, error) {
	entries := make([]int32, len(s.visits))
	for _, next := range s.winning {
		for _, to := range next {
			entries[to]++
		}
	}
	drop := func(first int32) {
		for stack := []int32{first}; len(stack) > 0; {
			from := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, to := range s.winning[from] {
				if entries[to]--; entries[to] == 0 {
					stack = append(stack, to)
				}
			}
			delete(s.winning, from)
		}
	}
	for index := range entries {
		if entries[index] == 0 {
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
		if best != nil {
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

// cycleThrough lists the positions of a shortest way from home back to it.
func (s *search) cycleThrough(home int32, longest int) (cycle []int32) {
	parents, level := map[int32]int32{}, []int32{home}
	for ; longest > 0 && len(level) > 0; longest-- {
		var next []int32
		for _, from := range level {
			for _, to := range s.winning[from] {
				if to == home {
					for cycle = []int32{home}; from != home; from = parents[from] {
						cycle = append(cycle, from)
					}
					slices.Reverse(cycle)
					return cycle
				}
				if _, seen := parents[to]; !seen {
					parents[to], next = from, append(next, to)
				}
			}
		}
		level = next
	}
	return nil
}
