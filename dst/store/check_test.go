package store_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crab/crab/dst/store"
	"github.com/crab/crab/internal/testutil/oracle"
)

func TestCheckBlocksFindsWhatChangedBeforeTheFileWasFinished(t *testing.T) {
	path, block := filepath.Join(t.TempDir(), "table.crab"), []byte("the last block")
	err := store.Write(path, store.Origin{}, func(f *store.File) error {
		return errors.Join(f.Begin(nil), f.Put(0, nil, [][]byte{nil, []byte("a block"), block}))
	})
	if err != nil {
		t.Fatal(err)
	}
	check := func(ctx context.Context) error {
		file := oracle.Must(store.OpenFile(path))
		defer file.Close()
		return file.CheckBlocks(ctx)
	}
	if err := check(t.Context()); err != nil {
		t.Error(err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := check(stopped); !errors.Is(err, context.Canceled) {
		t.Errorf("after an interrupt: %v", err)
	}

	// A file ends in "DONE" and the checksum of all before that.
	data := bytes.Replace(oracle.Must(os.ReadFile(path)), block, bytes.ToUpper(block), 1)
	checksum := crc32.Checksum(data[:len(data)-8], crc32.MakeTable(crc32.Castagnoli))
	binary.LittleEndian.PutUint32(data[len(data)-4:], checksum)
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	if err := check(t.Context()); err == nil || !strings.Contains(err.Error(), "the block at byte") {
		t.Errorf("got %v", err)
	}
}
