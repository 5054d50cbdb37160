package bulk

import "slices"

// Resize gives a list of n items, whatever they are, in the array of another if that is long enough.
func Resize[T any](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }

// Extend returns a list with n more items, whatever they are, and those.
func Extend[T any](list []T, n int) (extended, added []T) {
	extended = slices.Grow(list, n)[:len(list)+n]
	return extended, extended[len(list):]
}

// Count is 1 for true. It compiles to no branch, which the processor would often guess wrong.
func Count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
