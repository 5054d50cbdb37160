package blobstore

import (
	"context"
	"errors"
	"io"
	"math"
	"sort"

	"github.com/crab/crab/internal/base/progress"
)

// medium holds the bytes of a folder's files. A call is one try, and may hang. It beats its context's
// [progress.Pulse] as bytes move, and wraps an answer that more tries cannot change in a [DeniedError].
type medium interface {
	// get fails with errAbsent if there is no such file.
	get(ctx context.Context, name string, offset, length int64) (part, error)
	// put replaces a file, whole or not at all.
	put(ctx context.Context, name string, content *content) error
	// disconnect makes later calls use new connections.
	disconnect()
}

var errAbsent = errors.New("there is no such file")

const (
	// toTheEnd is the length of all the rest of a file.
	toTheEnd = math.MaxInt64
	// stride is the most that is moved between two beats.
	stride = 256 << 10
)

// part is some bytes of a file.
type part struct {
	data     []byte
	fileSize int64
}

// readUpTo reads so many bytes. If it fails, it returns those that came.
func readUpTo(ctx context.Context, r io.Reader, length int64) ([]byte, error) {
	pulse := progress.PulseOf(ctx)
	data := make([]byte, 0, length)
	for len(data) < cap(data) {
		if err := ctx.Err(); err != nil {
			return data, err
		}
		n, err := r.Read(data[len(data):min(len(data)+stride, cap(data))])
		data = data[:len(data)+n]
		if err != nil && len(data) < cap(data) {
			return data, err
		}
		pulse.Beat()
	}
	return data, nil
}

// content is the bytes of a file to write, in the pieces that the caller has them in.
type content struct {
	pieces [][]byte
	// ends has the offset at which each piece ends.
	ends []int64
	size int64
}

func newContent(pieces ...[]byte) *content {
	c := &content{pieces: pieces, ends: make([]int64, len(pieces))}
	for i, piece := range pieces {
		c.size += int64(len(piece))
		c.ends[i] = c.size
	}
	return c
}

// ReadAt implements [io.ReaderAt].
func (c *content) ReadAt(p []byte, offset int64) (n int, err error) {
	first := sort.Search(len(c.ends), func(i int) bool { return c.ends[i] > offset })
	for i := first; i < len(c.pieces) && n < len(p); i++ {
		start := c.ends[i] - int64(len(c.pieces[i]))
		n += copy(p[n:], c.pieces[i][max(offset-start, 0):])
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}
