package compact

const (
	chunkBits = 16
	chunkSize = 1 << chunkBits
)

// chunks is an array that grows without copying, so it never needs room for
// itself twice.
type chunks[T any] struct {
	parts [][]T
	len   uint32
}

func (c *chunks[T]) at(i uint32) *T { return &c.parts[i>>chunkBits][i&(chunkSize-1)] }

func (c *chunks[T]) push(item T) {
	switch {
	case c.len == 0:
		c.parts = append(c.parts, nil) // a small game stays small
	case c.len%chunkSize == 0:
		c.parts = append(c.parts, make([]T, 0, chunkSize))
	}
	last := &c.parts[len(c.parts)-1]
	*last = append(*last, item)
	c.len++
}
