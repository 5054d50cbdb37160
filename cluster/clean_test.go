//go:build linux

package cluster_test

import (
	"io"
	"io/fs"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"gocloud.dev/blob"

	"github.com/crab/crab/internal/testutil/oracle"
)

const smallRings = "rings:count=3,size=1000"

// entriesOf lists all that is under a folder.
func entriesOf(t *testing.T, dir string) (names []string) {
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		names = append(names, name)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names[1:]
}

func plant(t *testing.T, dir string, names ...string) {
	for _, name := range names {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(name), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCleanLeavesAnEmptyStore(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	f.worker("crab-cluster")
	for range 2 {
		client := f.solve(smallRings, "--engine", "tuned", "--z", "min", "--clean")
		client.exits(t, 0, "started the job", "checked every block and every label", "deleted")
		if left := entriesOf(t, f.store); len(left) > 0 || strings.Contains(client.said(), "missing") {
			t.Errorf("left %v, and said %s", left, client.said())
		}
	}
	f.check(smallRings, "--engine", "tuned", "--z", "min")
}

func TestCleanDeletesNothingElseAndNeedsNoWorker(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	worker := f.worker("crab-cluster")
	f.solve(smallRings).exits(t, 0, "--clean")
	worker.kill()
	job := oracle.Must(os.ReadDir(f.store))[0].Name()
	folder, elsewhere := filepath.Join(f.store, job), t.TempDir()
	plant(t, folder, "layers/3/0", "labels/9/4.18c2f.tmp", "plans/.7.x1", "job.a.b.tmp", "marks/5/2-0.ff.tmp")
	plant(t, folder, "job.txt", "labels/0/notes", "labels/0/7.bak", "marks/notes.txt", "mine/job", "notes.1.tmp")
	plant(t, f.store, "job", job+"0/job", job+"0/plans/0")
	plant(t, elsewhere, "1/0")
	for link, target := range map[string]string{"moves": elsewhere, "plans/99": elsewhere + "/1/0"} {
		if err := os.Symlink(target, filepath.Join(folder, link)); err != nil {
			t.Fatal(err)
		}
	}
	f.output = filepath.Join(folder, ".job.crab") // named as a writer's temporary file might be

	f.solve(smallRings, "--clean").exits(t, 0, "has ended", "not the job's")
	want := strings.Fields(`.job.crab job.txt labels labels/0 labels/0/7.bak labels/0/notes marks marks/notes.txt
		mine mine/job moves notes.1.tmp plans plans/99`)
	if got := entriesOf(t, folder); !slices.Equal(got, want) {
		t.Errorf("left %v, want %v", got, want)
	}
	for _, path := range []string{f.store + "/job", folder + "0/job", folder + "0/plans/0", elsewhere + "/1/0"} {
		if _, err := os.Stat(path); err != nil {
			t.Error(err)
		}
	}
	f.check(smallRings)
}

func TestCleanOnS3NamesAMissingPermission(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	store, keys := seaweed(t)
	prefix, endpoint, _ := strings.Cut(store, "endpoint=")
	var denied atomic.Pointer[string]
	denied.Store(new(""))
	// Like S3's own, the proxy's refusal does not say which permission is missing.
	proxy := httputil.NewSingleHostReverseProxy(oracle.Must(url.Parse(endpoint)))
	proxy.ErrorLog = log.New(io.Discard, "", 0) // of the requests that the client gives up
	guard := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if *denied.Load() == "s3:DeleteObject" && r.Method == http.MethodDelete ||
			*denied.Load() == "s3:ListBucket" && r.URL.Query().Has("list-type") {
			http.Error(w, "<Error><Code>AccessDenied</Code></Error>", http.StatusForbidden)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	defer guard.Close()
	f.store, f.env = prefix+"endpoint="+guard.URL, append(f.env, keys...)
	f.worker("crab-cluster")
	client := f.solve(smallRings)
	client.exits(t, 0)
	folder := regexp.MustCompile(`s3://games/(\S+)`).FindStringSubmatch(client.said())[1]

	bucket := oracle.Must(blob.OpenBucket(t.Context(),
		"s3://games?anonymous=true&region=us-east-1&use_path_style=true&endpoint="+endpoint))
	defer bucket.Close()
	others := []string{folder + "/labels/0/notes", folder + "0/job", "shards/job"}
	for _, key := range others {
		if err := bucket.WriteAll(t.Context(), key, []byte(key), nil); err != nil {
			t.Fatal(err)
		}
	}
	for _, permission := range []string{"s3:ListBucket", "s3:DeleteObject"} {
		denied.Store(&permission)
		f.solve(smallRings, "--clean").exits(t, 2, permission)
		f.check(smallRings)
	}
	denied.Store(new(""))
	f.solve(smallRings, "--clean").exits(t, 0, "deleted")
	var left []string
	objects, _, err := bucket.ListPage(t.Context(), blob.FirstPageToken, 1000, nil)
	for _, object := range objects {
		left = append(left, object.Key)
	}
	slices.Sort(left)
	slices.Sort(others)
	if err != nil || !slices.Equal(left, others) {
		t.Errorf("left %v, want %v: %v", left, others, err)
	}
}
