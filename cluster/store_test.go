//go:build linux

package cluster_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"reflect"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/testutil/oracle"
)

const smallGame = "rings:count=2,size=1000"

// The SDK puts this setting into each request's User-Agent, which lets a proxy tell the processes apart.
const oddOne = "AWS_SDK_UA_APP_ID=odd-one"

func isOddOne(r *http.Request) bool { return strings.Contains(r.UserAgent(), "odd-one") }

// s3Server is SeaweedFS, with the keys to it.
type s3Server struct {
	store string
	keys  []string
}

// fault stands between a farm and its store.
type fault func(w http.ResponseWriter, r *http.Request, store http.Handler)

// farm has a folder of its own, behind a proxy.
func (s s3Server) farm(t *testing.T, handle fault) *farm {
	store, endpoint, _ := strings.Cut(s.store, "endpoint=")
	forward := httputil.NewSingleHostReverseProxy(oracle.Must(url.Parse(endpoint)))
	forward.ErrorLog = log.New(io.Discard, "", 0)
	serve := func(w http.ResponseWriter, r *http.Request) { handle(w, r, forward) }
	proxy := httptest.NewServer(http.HandlerFunc(serve))
	t.Cleanup(proxy.Close)
	f := newFarm(t).with(s.keys...)
	f.store = strings.Replace(store, "shards", rand.Text(), 1) + "endpoint=" + proxy.URL
	return f
}

func noFault(w http.ResponseWriter, r *http.Request, store http.Handler) { store.ServeHTTP(w, r) }

func deny(w http.ResponseWriter) {
	w.WriteHeader(http.StatusForbidden)
	fmt.Fprint(w, "<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>")
}

// noListing denies a request for a missing file, as the reference of GetObject says. SeaweedFS answers 404.
func noListing(applies func(*http.Request) bool) fault {
	return func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		answer := httptest.NewRecorder()
		store.ServeHTTP(answer, r)
		if answer.Code == http.StatusNotFound && applies(r) {
			deny(w)
			return
		}
		for name, values := range answer.Header() {
			w.Header()[name] = values
		}
		w.WriteHeader(answer.Code)
		_, _ = answer.Body.WriteTo(w)
	}
}

// stallOnce leaves the first of some requests without an answer.
func stallOnce(applies func(*http.Request) bool) fault {
	var hasStalled atomic.Bool
	return func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if applies(r) && !hasStalled.Swap(true) {
			stall(w, r, store)
		} else {
			store.ServeHTTP(w, r)
		}
	}
}

func stall(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

func isOfLabels(method string, r *http.Request) bool {
	return r.Method == method && strings.Contains(r.URL.Path, "/labels/")
}

func TestFaultsOfS3(t *testing.T) {
	t.Parallel()
	var s s3Server
	s.store, s.keys = seaweed(t)
	for name, test := range map[string]func(*testing.T){
		"the client is denied":       s.testTheClientIsDenied,
		"the only worker is denied":  s.testTheOnlyWorkerIsDenied,
		"one worker is denied":       s.testOneWorkerIsDenied,
		"a permission is withdrawn":  s.testAPermissionIsWithdrawn,
		"a worker's request stalls":  s.testAWorkersRequestStalls,
		"a client's request stalls":  s.testAClientsRequestStalls,
		"a stall can be interrupted": s.testAStallCanBeInterrupted,
		"ordinary use is quiet":      s.testTheSDKIsQuiet,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

func (s s3Server) testTheClientIsDenied(t *testing.T) {
	f := s.farm(t, noListing(isOddOne))
	f.with(oddOne).solve(smallGame).exits(t, 2, "lack the permission s3:ListBucket")
	f.with("AWS_SECRET_ACCESS_KEY=other").solve(smallGame).exits(t, 2, "the keys are wrong")
	f.store = strings.Replace(f.store, "games", "absent", 1)
	f.solve(smallGame).exits(t, 2, `there is no bucket "absent"`)
}

func (s s3Server) testTheOnlyWorkerIsDenied(t *testing.T) {
	f := s.farm(t, noListing(isOddOne))
	worker := f.with(oddOne).worker("crab-cluster")
	f.solve(smallGame).exits(t, 2, "is refused", "lack the permission s3:ListBucket")
	worker.await(t, "s3:ListBucket")
}

func (s s3Server) testOneWorkerIsDenied(t *testing.T) {
	f := s.farm(t, func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if isOddOne(r) && r.Method == http.MethodPut {
			deny(w)
		} else {
			store.ServeHTTP(w, r)
		}
	})
	denied := f.with(oddOne).worker("crab-cluster")
	f.worker("crab-cluster")
	f.solve("fan:width=4").exits(t, 0)
	denied.await(t, "lack the permission s3:PutObject")
}

func (s s3Server) testAPermissionIsWithdrawn(t *testing.T) {
	var isMended atomic.Bool
	f := s.farm(t, func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if isOfLabels(http.MethodPut, r) && !isMended.Load() {
			deny(w)
		} else {
			store.ServeHTTP(w, r)
		}
	})
	f.worker("crab-cluster")
	f.solve(smallGame).exits(t, 2, "lack the permission s3:PutObject")
	isMended.Store(true)
	f.solve(smallGame).exits(t, 0)
}

func (s s3Server) testAWorkersRequestStalls(t *testing.T) {
	f := s.farm(t, stallOnce(func(r *http.Request) bool {
		return isOfLabels(http.MethodPut, r) && strings.HasSuffix(r.URL.Path, "/0/0") // the job's last
	}))
	worker := f.worker("crab-cluster", "--identity", "odd-one")
	f.solve(smallGame, "--heartbeat-timeout", "2s").exits(t, 0, "warning: worker odd-one: cannot", "store has stalled")
	worker.await(t, "store has stalled")
}

func (s s3Server) testAClientsRequestStalls(t *testing.T) {
	f := s.farm(t, stallOnce(func(r *http.Request) bool { return isOddOne(r) && isOfLabels(http.MethodGet, r) }))
	f.worker("crab-cluster")
	f.with(oddOne).solve(smallGame, "--heartbeat-timeout", "2s").exits(t, 0, "warning: cannot read", "has stalled")
}

func (s s3Server) testAStallCanBeInterrupted(t *testing.T) {
	client := s.farm(t, stall).solve(smallGame, "--heartbeat-timeout", "1s")
	client.await(t, "warning: cannot write")
	_ = client.Process.Signal(syscall.SIGINT)
	client.exits(t, 130)
}

func (s s3Server) testTheSDKIsQuiet(t *testing.T) {
	f := s.farm(t, noFault)
	worker, client := f.worker("crab-cluster"), f.solve(smallGame)
	client.exits(t, 0)
	transfer := start(t, "transfer", f.env, f.store)
	transfer.exits(t, 0)
	if said := worker.said() + client.said(); strings.Contains(said, "SDK ") || transfer.said() != "" {
		t.Errorf("they said:\n%s%s", said, transfer.said())
	}
}

// transferLargeFile is a process that writes 24 MiB to the store that is its argument, and reads it whole and in part.
func transferLargeFile() error {
	ctx := context.Background()
	s := oracle.Must(blobstore.Open(ctx, os.Args[1], "large"))
	var blocks []blobstore.Block
	for i := range 24 {
		data := bytes.Repeat([]byte{byte(i)}, 1<<20)
		blocks = append(blocks, blobstore.Block{Run: indexed.Run{Number: i}, Data: data})
	}
	if err := blobstore.Write(ctx, s, "file", "", blocks); err != nil {
		return err
	}
	if _, all, err := blobstore.ReadAll[string](ctx, s, "file"); !reflect.DeepEqual(all, blocks) {
		return fmt.Errorf("the whole differs: %w", err)
	}
	file := oracle.Must(blobstore.Read[string](ctx, s, "file"))
	if some, err := file.Within(ctx, indexed.Span{First: 7, End: 18}); !reflect.DeepEqual(some, blocks[7:18]) {
		return fmt.Errorf("the part differs: %w", err)
	}
	return nil
}
