// Package blobstore keeps a job's files in a shared folder or an S3 bucket. Every
// byte that it reads has passed a checksum, and no request waits for ever.
package blobstore

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"

	"gocloud.dev/blob"
	"gocloud.dev/blob/s3blob"
)

// Folder is one folder of a store.
type Folder struct {
	medium medium
	// bucket is for listing and deleting in S3, and nil for a shared folder.
	bucket *blob.Bucket
	// prefix leads from the bucket to the folder.
	prefix, name string
	// Place says where the folder is, for messages.
	Place string

	wasDenied atomic.Bool
}

const fileScheme = "file"

// Prepare turns what a user wrote into the URL that means the same on every
// machine. The first write makes a folder that is not there.
func Prepare(store string) (string, error) {
	dir, isFile := strings.CutPrefix(store, "file://")
	if !isFile && strings.Contains(store, "://") {
		u, err := url.Parse(store)
		if err != nil || u.Scheme != s3blob.Scheme || u.Host == "" {
			return "", fmt.Errorf("the store %q is neither file:///FOLDER nor s3://BUCKET", store)
		}
		if u.User != nil {
			return "", errors.New("the store's URL goes through Temporal, so it must hold no key; " +
				"set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
		}
		u.Path = strings.TrimRight(u.Path, "/")
		u.RawQuery = u.Query().Encode()
		return u.String(), nil
	}
	if isFile {
		dir, _, _ = strings.Cut(dir, "?") // the options of gocloud.dev, which are chosen here
		if rest, ok := strings.CutPrefix(dir, "localhost/"); ok {
			dir = "/" + rest
		}
		if plain, err := url.PathUnescape(dir); err == nil {
			dir = plain
		}
		dir = localPath(dir)
	}
	if dir == "" {
		return "", errors.New("the store names no folder")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", fmt.Errorf("cannot use the store: %w", err)
	}
	return (&url.URL{Scheme: fileScheme, Path: path.Join("/", filepath.ToSlash(dir))}).String(), nil
}

// localPath drops the slash before a Windows drive.
func localPath(urlPath string) string {
	if rest := strings.TrimPrefix(urlPath, "/"); filepath.VolumeName(rest) != "" {
		return rest
	}
	return urlPath
}

// Open opens a folder of a store that [Prepare] has named. It does not reach the store yet.
func Open(ctx context.Context, store, folder string) (*Folder, error) {
	u, err := url.Parse(store)
	if err != nil {
		return nil, err
	}
	if u.Scheme == fileScheme {
		dir := filepath.Join(localPath(u.Path), folder)
		return &Folder{medium: disk{dir}, name: folder, Place: dir}, nil
	}
	prefix := strings.TrimPrefix(path.Join(u.Path, folder), "/")
	remote, err := openS3(ctx, u, prefix)
	if err != nil {
		return nil, fmt.Errorf("cannot open the store: %w", err)
	}
	bucket, err := s3blob.OpenBucket(ctx, remote.client, u.Host, nil)
	if err != nil {
		return nil, fmt.Errorf("cannot open the store: %w", err)
	}
	place := "s3://" + u.Host + "/" + prefix
	return &Folder{medium: remote, bucket: bucket, prefix: prefix, name: folder, Place: place}, nil
}

// Close releases the store.
func (s *Folder) Close() error {
	if s.bucket == nil {
		return nil
	}
	return s.bucket.Close()
}

// get reads a part of a file. It has fewer bytes if the file ends first.
func (s *Folder) get(ctx context.Context, name string, offset, length int64) (part, error) {
	got, err := request(ctx, s, "read", name, func(ctx context.Context) (part, error) {
		return s.medium.get(ctx, name, offset, length)
	})
	if errors.Is(err, errAbsent) {
		return part{}, s.damaged(name, missing)
	}
	return got, err
}

func (s *Folder) put(ctx context.Context, name string, content *content) error {
	_, err := request(ctx, s, "write", name, func(ctx context.Context) (struct{}, error) {
		return struct{}{}, s.medium.put(ctx, name, content)
	})
	return err
}
