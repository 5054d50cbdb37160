// Package compress compresses the blocks of a table. The file and the cluster
// share it, so that a worker's blocks go into the file as they are.
package compress

import (
	"sync"

	"github.com/klauspost/compress/zstd"
)

const maxBlock = 512 << 20

var encoder = sync.OnceValue(func() *zstd.Encoder {
	// These options are valid. Labels have few values and few repeats, so most of the gain is the entropy coder's.
	e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithAllLitEntropyCompression(true),
		zstd.WithEncoderCRC(false), zstd.WithWindowSize(1<<17))
	return e
})

// Pack compresses a block.
func Pack(block []byte) []byte { return encoder().EncodeAll(block, nil) }

var decoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxBlock), zstd.WithDecoderConcurrency(0))
})

// Unpack undoes Pack. Nothing unpacks to nothing.
func Unpack(packed []byte) ([]byte, error) {
	d, err := decoder()
	if err != nil || len(packed) == 0 {
		return nil, err
	}
	return d.DecodeAll(packed, nil)
}
