package runs

// This file takes pages from one process to another, as they are.

import (
	"encoding/binary"
	"errors"
)

// Export makes bytes of some pages of a run: the number of their keys, and then the pages.
// The same keys give the same bytes.
func (rd *Reader) Export(r *Run, from, to int) ([]byte, error) {
	size := binary.MaxVarintLen64
	for _, s := range r.slots[from:to] {
		size += len(s.page) + s.size
	}
	keys := min(int64(to)*PageKeys, r.Len) - int64(from)*PageKeys
	data := binary.AppendUvarint(make([]byte, 0, size), uint64(keys))
	for page := from; page < to; page++ {
		v, err := r.view(page, &rd.buf)
		if err != nil {
			return nil, err
		}
		data = append(data, v.Page...)
		clear(data[len(data)-padding:])
	}
	return data, nil
}

// Block is some pages that were exported.
type Block struct {
	Pages []Page
	len   int64
	words int
}

var errBadBlock = errors.New("a block does not hold whole pages")

// Import undoes Export, for keys of so many words. The pages share data's memory.
func Import(data []byte, words int) (Block, error) {
	keys, read := binary.Uvarint(data)
	if read <= 0 {
		return Block{}, errBadBlock
	}
	b := Block{len: int64(keys), words: words}
	data = data[read:]
	for ; keys > 0; keys -= min(keys, PageKeys) {
		size := words*headerBytes + padding
		for word := 0; word < words && size <= len(data); word++ {
			_, each := Page(data).header(word)
			size += int(min(keys, PageKeys)) * each
		}
		if size > len(data) {
			return Block{}, errBadBlock
		}
		b.Pages, data = append(b.Pages, data[:size]), data[size:]
	}
	if len(data) > 0 {
		return Block{}, errBadBlock
	}
	return b, nil
}

// AppendKeys appends those of one page.
func (b Block) AppendKeys(buf []uint64, page int) []uint64 {
	length := int(min(b.len-int64(page)*PageKeys, PageKeys))
	return view{b.Pages[page], length, b.words}.appendKeys(buf, 0, length)
}

// AddPage takes sorted keys. Only the last page may have fewer than PageKeys.
func (b *Block) AddPage(keys []uint64, words int) {
	b.Pages = append(b.Pages, NewPage(keys, words, true))
	b.len, b.words = b.len+int64(len(keys)/words), words
}

// OpenBlock makes a run that reads a block's pages.
func (s *Store) OpenBlock(b Block) *Run {
	return s.OpenRun(b.words, b.len, func(page int) (Page, error) { return b.Pages[page], nil })
}
