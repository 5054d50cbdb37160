package blobstore_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/crab/crab/cluster/internal/blobstore"
)

func impatient(t *testing.T, wait time.Duration, tries int) (_ context.Context, warnings *strings.Builder) {
	warnings = new(strings.Builder)
	p := &blobstore.Patience{Wait: wait, Tries: tries, Warn: func(s string) { warnings.WriteString(s + "\n") }}
	return blobstore.WithPatience(t.Context(), p), warnings
}

func TestARequestThatStallsIsTriedAgain(t *testing.T) {
	halfAnswer := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "8")
		_, _ = io.WriteString(w, "half")
		_ = http.NewResponseController(w).Flush()
	}
	silence := func(http.ResponseWriter, *http.Request) {}
	take := func(bytes int64) http.HandlerFunc {
		return func(_ http.ResponseWriter, r *http.Request) { _, _ = io.CopyN(io.Discard, r.Body, bytes) }
	}
	for _, c := range []struct {
		name, method string
		before       http.HandlerFunc
		want         string
	}{
		{"before an upload", http.MethodPut, silence, "cannot write s3://games/shards/job/a: the store has stalled"},
		{"within an upload", http.MethodPut, take(1 << 20), "stalled"},
		{"after an upload", http.MethodPut, take(1 << 30), "stalled"},
		{"before a download", http.MethodGet, silence, "cannot read s3://games/shards/job/a: the store has stalled"},
		{"within a download", http.MethodGet, halfAnswer, "stalled"},
		{"by a broken connection", http.MethodGet, func(w http.ResponseWriter, r *http.Request) {
			halfAnswer(w, r)
			panic(http.ErrAbortHandler)
		}, "; trying again"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var store objects
			var hasStalled atomic.Bool
			s := openS3(t, func(w http.ResponseWriter, r *http.Request) {
				if r.Method != c.method || hasStalled.Swap(true) {
					store.ServeHTTP(w, r)
					return
				}
				c.before(w, r)
				<-t.Context().Done()
			})
			ctx, warnings := impatient(t, 200*time.Millisecond, 8)
			err := roundTrip(ctx, s, blocksOf(8, 1<<20))
			if err != nil || !strings.Contains(warnings.String(), c.want) {
				t.Errorf("got %v, and the warnings %q", err, warnings)
			}
		})
	}
}

// trickle passes on 2 MiB a second at most.
type trickle struct {
	http.ResponseWriter
	io.ReadCloser
}

const drop = 32 << 10

func (t trickle) Read(p []byte) (int, error) {
	n, err := t.ReadCloser.Read(p[:min(len(p), drop)])
	time.Sleep(time.Duration(n) * time.Second / (2 << 20))
	return n, err
}

func (t trickle) Write(p []byte) (int, error) {
	time.Sleep(time.Duration(len(p)) * time.Second / (2 << 20))
	return t.ResponseWriter.Write(p)
}

func TestASlowTransferIsNotCut(t *testing.T) {
	var store objects
	s := openS3(t, func(w http.ResponseWriter, r *http.Request) {
		slow := r.Clone(r.Context())
		slow.Body = trickle{ReadCloser: r.Body}
		store.ServeHTTP(trickle{ResponseWriter: w}, slow)
	})
	ctx, _ := impatient(t, 1500*time.Millisecond, 1)
	if err := roundTrip(ctx, s, blocksOf(4, 1<<20)); err != nil {
		t.Error(err)
	}
}

func TestAStallEndsWithTheTriesOrAnInterrupt(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	var interrupts atomic.Bool
	s := openS3(t, func(http.ResponseWriter, *http.Request) {
		if interrupts.Load() {
			interrupt()
		}
		<-t.Context().Done()
	})
	brief, _ := impatient(t, 20*time.Millisecond, 3)
	if err := roundTrip(brief, s, nil); err == nil || !strings.Contains(err.Error(), "no progress for 80ms") {
		t.Errorf("got %v", err)
	}
	interrupts.Store(true)
	if err := roundTrip(ctx, s, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
