package adapter

import "slices"

// Distinct removes repeats in place, keeping the first of each.
func Distinct[T comparable](items []T) []T {
	const shortList = 24 // comparing every pair beats a map up to about here
	kept := items[:0]
	if len(items) <= shortList {
		for _, item := range items {
			if !slices.Contains(kept, item) {
				kept = append(kept, item)
			}
		}
		return kept
	}
	seen := make(map[T]bool, len(items))
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			kept = append(kept, item)
		}
	}
	return kept
}
