package blobstore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go/logging"
	"gocloud.dev/blob/s3blob"

	"github.com/crab/crab/internal/base/progress"
)

// s3Folder is the [medium] of a folder in S3. gocloud.dev reads the URL's options. The requests are made here,
// because it copies what it uploads, and takes a missing bucket for a missing file.
type s3Folder struct {
	client         *s3.Client
	bucket, prefix string
	encryption     s3blob.Options
	// connections is replaced to drop them.
	connections atomic.Pointer[awshttp.BuildableClient]
	// keys is nil if the URL asks for none.
	keys    aws.CredentialsProvider
	hadKeys atomic.Bool
}

// maxIdle is above the number of requests that a worker makes at once, so that connections are used again.
const maxIdle = 64

func openS3(ctx context.Context, store *url.URL, prefix string) (*s3Folder, error) {
	var opener s3blob.URLOpener
	opened, err := opener.OpenBucketURL(ctx, &url.URL{Scheme: store.Scheme, Host: store.Host, RawQuery: store.RawQuery})
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	var configured *s3.Client
	if !opened.As(&configured) {
		return nil, errors.New("gocloud.dev gives no S3 client")
	}
	options := configured.Options()
	s := &s3Folder{bucket: store.Host, prefix: prefix, encryption: opener.Options, keys: options.Credentials}

	connections, ok := options.HTTPClient.(*awshttp.BuildableClient)
	if !ok {
		connections = awshttp.NewBuildableClient()
	}
	connections = connections.WithDialerOptions(func(d *net.Dialer) { d.Control = limitUnsent })
	s.connections.Store(connections.WithTransportOptions(func(t *http.Transport) { t.MaxIdleConnsPerHost = maxIdle }))
	options.HTTPClient = s
	options.Logger = logging.Nop{}
	// The files have checksums of their own.
	options.ResponseChecksumValidation = aws.ResponseChecksumValidationWhenRequired
	s.client = s3.New(options)
	return s, nil
}

// Do implements [s3.HTTPClient].
func (s *s3Folder) Do(r *http.Request) (*http.Response, error) { return s.connections.Load().Do(r) }

// disconnect leaves the old connections to time out.
func (s *s3Folder) disconnect() { s.connections.Store(s.connections.Load().WithTransportOptions()) }

func (s *s3Folder) key(name string) *string { return aws.String(s.prefix + "/" + name) }

// checkKeys denies a machine that has none. One that fails to renew them may yet succeed.
func (s *s3Folder) checkKeys(ctx context.Context) error {
	if s.keys == nil || s.hadKeys.Load() {
		return nil
	}
	if _, err := s.keys.Retrieve(ctx); err != nil {
		return &DeniedError{"there are no keys for S3; set " + keyVariables, err}
	}
	s.hadKeys.Store(true)
	return nil
}

func (s *s3Folder) get(ctx context.Context, name string, offset, length int64) (part, error) {
	if err := s.checkKeys(ctx); err != nil {
		return part{}, err
	}
	in := &s3.GetObjectInput{Bucket: &s.bucket, Key: s.key(name)}
	if length != toTheEnd {
		in.Range = aws.String(fmt.Sprintf("bytes=%d-%d", offset, offset+length-1))
	}
	out, err := s.client.GetObject(ctx, in)
	if answerOf(err).status == http.StatusRequestedRangeNotSatisfiable { // the file ends before the offset
		return part{fileSize: offset}, nil
	}
	if err != nil {
		return part{}, s.explain(err, lacksGetOrList)
	}
	defer out.Body.Close()
	progress.PulseOf(ctx).Beat()
	data, err := readBody(ctx, out)
	if err != nil {
		return part{}, fmt.Errorf("%w: %w", errBrokeOff, err)
	}
	_, total, isRange := strings.Cut(aws.ToString(out.ContentRange), "/")
	if !isRange { // a server may ignore a range, and send all
		rest := data[min(offset, int64(len(data))):]
		return part{rest[:min(length, int64(len(rest)))], int64(len(data))}, nil
	}
	size, err := strconv.ParseInt(total, 10, 64)
	if err != nil {
		return part{}, fmt.Errorf("the store does not tell the file's size: %w", err)
	}
	return part{data, size}, nil
}

func readBody(ctx context.Context, out *s3.GetObjectOutput) ([]byte, error) {
	if out.ContentLength != nil && *out.ContentLength >= 0 {
		return readUpTo(ctx, out.Body, *out.ContentLength)
	}
	// A proxy may send the body in chunks, with no length.
	return io.ReadAll(beatingReader{out.Body, progress.PulseOf(ctx)})
}

func (s *s3Folder) put(ctx context.Context, name string, content *content) error {
	if err := s.checkKeys(ctx); err != nil {
		return err
	}
	all := io.NewSectionReader(content, 0, content.size)
	body := struct {
		io.Reader
		io.Seeker
	}{beatingReader{all, progress.PulseOf(ctx)}, all}
	in := &s3.PutObjectInput{
		Bucket: &s.bucket, Key: s.key(name), Body: body, ContentLength: &content.size,
		ContentType: aws.String("application/octet-stream"), ServerSideEncryption: s.encryption.EncryptionType,
	}
	if s.encryption.KMSEncryptionID != "" {
		in.SSEKMSKeyId = &s.encryption.KMSEncryptionID
	}
	// Without TLS the SDK would sign a SHA-256 of the body, which can take more CPU than all the rest.
	_, err := s.client.PutObject(ctx, in, s3.WithAPIOptions(v4.SwapComputePayloadSHA256ForUnsignedPayloadMiddleware))
	if err == nil {
		return nil
	}
	if answerOf(err).is("AccessDenied") {
		// A server that makes buckets on demand, such as SeaweedFS, says this when it may not.
		_, reading := s.get(ctx, name, 0, 1)
		if said, _ := errors.AsType[answer](reading); said.is("NoSuchBucket") {
			return reading
		}
	}
	return s.explain(err, lacksPut)
}

type beatingReader struct {
	io.Reader
	pulse *progress.Pulse
}

func (r beatingReader) Read(p []byte) (int, error) {
	defer r.pulse.Beat()
	return r.Reader.Read(p)
}
