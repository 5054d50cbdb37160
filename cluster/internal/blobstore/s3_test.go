package blobstore_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/testutil/oracle"
)

// objects is as much of S3 as a job needs.
type objects struct {
	files    sync.Map
	requests atomic.Int64
}

func (o *objects) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	o.requests.Add(1)
	if r.Method == http.MethodPut {
		if data, err := io.ReadAll(r.Body); err == nil {
			o.files.Store(r.URL.Path, data)
		}
	} else if data, ok := o.files.Load(r.URL.Path); ok {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data.([]byte)))
	} else {
		refuse(w, http.StatusNotFound, "NoSuchKey")
	}
}

func refuse(w http.ResponseWriter, status int, code string) {
	w.WriteHeader(status)
	fmt.Fprintf(w, "<Error><Code>%s</Code><Message>no</Message></Error>", code)
}

// serveS3 gives the URL of a store on loopback, which lacks only the region, and sets keys for it.
func serveS3(t *testing.T, handler http.HandlerFunc) string {
	for name, value := range map[string]string{
		"ACCESS_KEY_ID": "crab", "SECRET_ACCESS_KEY": "secret", "EC2_METADATA_DISABLED": "true",
		"CONFIG_FILE": os.DevNull, "SHARED_CREDENTIALS_FILE": os.DevNull, "PROFILE": "", "REGION": "",
		"DEFAULT_REGION": "", "WEB_IDENTITY_TOKEN_FILE": "", "CONTAINER_CREDENTIALS_FULL_URI": "",
		"CONTAINER_CREDENTIALS_RELATIVE_URI": "",
	} {
		t.Setenv("AWS_"+name, value)
	}
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return "s3://games/shards?use_path_style=true&endpoint=" + server.URL
}

func open(t *testing.T, store string) *blobstore.Folder {
	return oracle.Must(blobstore.Open(t.Context(), oracle.Must(blobstore.Prepare(store)), "job"))
}

func openS3(t *testing.T, handler http.HandlerFunc) *blobstore.Folder {
	return open(t, serveS3(t, handler)+"&region=us-east-1")
}

func blocksOf(count, size int) (blocks []blobstore.Block) {
	for i := range count {
		data := bytes.Repeat([]byte{byte(i)}, size)
		blocks = append(blocks, blobstore.Block{Run: indexed.Run{Number: i}, Data: data})
	}
	return blocks
}

func roundTrip(ctx context.Context, s *blobstore.Folder, blocks []blobstore.Block) error {
	if err := blobstore.Write(ctx, s, "a", "note", blocks); err != nil {
		return err
	}
	_, got, err := blobstore.ReadAll[string](ctx, s, "a")
	if err == nil && !reflect.DeepEqual(got, blocks) {
		return errors.New("other blocks were read than written")
	}
	return err
}

// The codes and statuses are from the list of errors in the reference of S3's API.
func TestAnAnswerThatCannotChangeNamesItsCause(t *testing.T) {
	for _, c := range []struct {
		status            int
		code, read, write string
	}{
		{403, "AccessDenied", "s3:GetObject", "s3:PutObject"},
		{403, "InvalidAccessKeyId", "keys are wrong", "keys are wrong"},
		{403, "SignatureDoesNotMatch", "keys are wrong", "keys are wrong"},
		{400, "ExpiredToken", "keys have expired", "keys have expired"},
		{403, "RequestTimeTooSkewed", "clock", "clock"},
		{404, "NoSuchBucket", `no bucket "games"`, `no bucket "games"`},
		{301, "PermanentRedirect", "region=eu-west-1", "region=eu-west-1"},
		{400, "AuthorizationHeaderMalformed", "region=eu-west-1", "region=eu-west-1"},
		{403, "AccountProblem", "AccountProblem", "AccountProblem"},
		{409, "OperationAborted", "", ""},
		{400, "IncompleteBody", "", ""},
	} {
		s := openS3(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-Amz-Bucket-Region", "eu-west-1")
			refuse(w, c.status, c.code)
		})
		check := func(err error, want string) {
			if err == nil || blobstore.IsDamage(err) || blobstore.IsDenied(err) != (want != "") ||
				!strings.Contains(err.Error(), want) {
				t.Errorf("%s gives %v, want %q", c.code, err, want)
			}
		}
		_, err := blobstore.Read[string](t.Context(), s, "a")
		check(err, c.read)
		check(blobstore.Write(t.Context(), s, "a", "", nil), c.write)
	}
}

func TestAMachineWithNoKeysIsToldSo(t *testing.T) {
	store := serveS3(t, new(objects).ServeHTTP) + "&region=us-east-1"
	t.Setenv("AWS_ACCESS_KEY_ID", "")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "")
	err := roundTrip(t.Context(), open(t, store), nil)
	if !blobstore.IsDenied(err) || !strings.Contains(err.Error(), "set AWS_ACCESS_KEY_ID") {
		t.Errorf("got %v", err)
	}
	if err := roundTrip(t.Context(), open(t, store+"&anonymous=true"), nil); err != nil {
		t.Errorf("a store that needs no keys gives %v", err)
	}
}

func TestTheURLsEncryptionIsAskedFor(t *testing.T) {
	got := make(chan string, 1)
	store := serveS3(t, func(_ http.ResponseWriter, r *http.Request) {
		const header = "X-Amz-Server-Side-Encryption"
		got <- r.Header.Get(header) + " " + r.Header.Get(header+"-Aws-Kms-Key-Id")
	})
	s := open(t, store+"&region=us-east-1&ssetype=aws:kms&kmskeyid=mine")
	if err := blobstore.Write(t.Context(), s, "a", "", nil); err != nil {
		t.Fatal(err)
	}
	if headers := <-got; headers != "aws:kms mine" {
		t.Errorf("got %q", headers)
	}
}

func TestAFileTakesOneRequestEachWay(t *testing.T) {
	for _, blocks := range [][]blobstore.Block{nil, blocksOf(50_000, 3), blocksOf(2, 10<<20)} {
		var store objects
		if err := roundTrip(t.Context(), openS3(t, store.ServeHTTP), blocks); err != nil || store.requests.Load() != 2 {
			t.Errorf("%d blocks take %d requests: %v", len(blocks), store.requests.Load(), err)
		}
	}
}

func TestASpanIsReadWhetherOrNotTheServerHasRanges(t *testing.T) {
	for _, hasRanges := range []bool{true, false} {
		var store objects
		s := openS3(t, func(w http.ResponseWriter, r *http.Request) {
			if !hasRanges {
				r.Header.Del("Range")
			}
			store.ServeHTTP(w, r)
		})
		blocks := blocksOf(5000, 100)
		if err := blobstore.Write(t.Context(), s, "a", "", blocks); err != nil {
			t.Fatal(err)
		}
		f, span := oracle.Must(blobstore.Read[string](t.Context(), s, "a")), indexed.Span{First: 4000, End: 4100}
		if got, err := f.Within(t.Context(), span); !reflect.DeepEqual(got, blocks[4000:4100]) {
			t.Errorf("got %d blocks, %v", len(got), err)
		}
		store.files.Store("/games/shards/job/a", []byte("cut"))
		if _, err := f.Within(t.Context(), span); !blobstore.IsDamage(err) {
			t.Errorf("a file that was cut short gives %v", err)
		}
	}
}
