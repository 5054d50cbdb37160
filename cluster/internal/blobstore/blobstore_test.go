package blobstore_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/testutil/oracle"
)

func TestEveryChangeOfAFileIsDamage(t *testing.T) {
	ctx, dir := t.Context(), filepath.Join(t.TempDir(), "a folder, 100% new")
	s := oracle.Must(blobstore.Open(ctx, oracle.Must(blobstore.Prepare("file://"+dir)), "job"))
	blocks := []blobstore.Block{{Run: indexed.Run{Tier: 1, Number: 7}, Data: []byte("seven")},
		{Run: indexed.Run{Tier: 2}, Data: []byte("zero")}}
	for _, name := range []string{"a", "b"} {
		if err := blobstore.Write(ctx, s, name, "note", blocks); err != nil {
			t.Fatal(err)
		}
	}
	if note, got, err := blobstore.ReadAll[string](ctx, s, "a"); err != nil || note != "note" ||
		!reflect.DeepEqual(got, blocks) {
		t.Fatalf("read back %q, %v, %v", note, got, err)
	}
	path := filepath.Join(dir, "job", "a")
	whole := oracle.Must(os.ReadFile(path))
	changed := [][]byte{append(bytes.Clone(whole), 0), oracle.Must(os.ReadFile(filepath.Join(dir, "job", "b")))}
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 0x40
		changed = append(changed, flipped, whole[:i])
	}
	for _, data := range changed {
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
		if _, _, err := blobstore.ReadAll[string](ctx, s, "a"); !blobstore.IsDamage(err) {
			t.Errorf("%q gives %v", data, err)
		}
	}
	if _, err := blobstore.Read[string](ctx, s, "c"); !blobstore.IsMissing(err) {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestOneStoreHasOneURL(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	want := "file://" + filepath.ToSlash(dir) + "/my%20shards"
	for _, store := range []string{"my shards", "file://my shards/", "file://./my%20shards", want + "?create_dir=1",
		"file://localhost" + dir + "/my shards"} {
		if got, err := blobstore.Prepare(store); got != want {
			t.Errorf("%q gives %q, %v; want %q", store, got, err, want)
		}
	}
	for store, want := range map[string]string{"gs://b": "neither", "s3://": "neither", "s3://key:secret@b": "no key",
		"file://": "no folder"} {
		if _, err := blobstore.Prepare(store); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want an error with %q", store, err, want)
		}
	}
}
