package runs

// Range is the keys from Low up to High. A bound that is nil lets all through.
type Range struct{ Low, High []uint64 }

// Of is the part of a sorted list that lies in the range.
func (r Range) Of(keys []uint64) []uint64 {
	if r.High != nil {
		keys = keys[:countBelow(keys, r.High)*len(r.High)]
	}
	if r.Low != nil {
		keys = keys[countBelow(keys, r.Low)*len(r.Low):]
	}
	return keys
}

// Parts finds the parts of a sorted list that may have keys in the range, from the first key of each.
func (r Range) Parts(firsts []uint64, words int) (from, to int) {
	to = len(firsts) / words
	if r.High != nil {
		to = countBelow(firsts, r.High)
	}
	if r.Low != nil {
		from = countBelow(firsts, r.Low)
		if from*words == len(firsts) || isBelow(r.Low, firsts[from*words:][:words]) {
			from = max(from-1, 0)
		}
	}
	return from, to
}
