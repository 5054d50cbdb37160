package oracle

import "iter"

// Must is for a test's set-up, which cannot go on after an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// All collects a list that must not fail.
func All[T any](list iter.Seq2[T, error]) (items []T) {
	for item, err := range list {
		items = append(items, Must(item, err))
	}
	return items
}
