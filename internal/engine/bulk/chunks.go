// Package bulk holds the large arrays of the solvers, and what their inner loops share.
package bulk

const (
	chunkBits = 16
	chunkSize = 1 << chunkBits
)

// Chunks is an array that grows without copying, so it never needs room for
// itself twice.
type Chunks[T any] struct {
	parts [][]T
	len   uint32
}

// Len is the number of items.
func (c *Chunks[T]) Len() uint32 { return c.len }

// At is an item. The pointer is good until the next Push.
func (c *Chunks[T]) At(i uint32) *T { return &c.parts[i>>chunkBits][i&(chunkSize-1)] }

// Push adds an item at the end.
func (c *Chunks[T]) Push(item T) {
	part := int(c.len >> chunkBits)
	if part == len(c.parts) {
		capacity := min(part, 1) * chunkSize // the first grows as it fills, so a small game stays small
		c.parts = append(c.parts, make([]T, 0, capacity))
	}
	c.parts[part] = append(c.parts[part], item)
	c.len++
}

// ShareWith makes view show the items so far. It may be read while more are pushed.
func (c *Chunks[T]) ShareWith(view *Chunks[T]) {
	view.parts = append(view.parts[:0], c.parts...)
	view.len = c.len
}

// Pop removes the last item.
func (c *Chunks[T]) Pop() {
	c.len--
	part := &c.parts[c.len>>chunkBits]
	*part = (*part)[:len(*part)-1]
}
