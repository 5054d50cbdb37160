package bulk

import "unsafe"

const hugePage = 2 << 20

// Make is make, for an array that is read all over. Where the system
// allows, it asks for huge pages, which spare most misses of the address cache.
func Make[T any, N ~int | ~int64 | ~uint32 | ~uint64](n N) []T {
	array := make([]T, n)
	if size := len(array) * int(unsafe.Sizeof(array[0])); size >= 2*hugePage {
		adviseHuge(unsafe.Slice((*byte)(unsafe.Pointer(&array[0])), size))
	}
	return array
}

// Bytes is the memory of a slice's array.
func Bytes[T any](array []T) int64 { return int64(cap(array)) * int64(unsafe.Sizeof(*new(T))) }
