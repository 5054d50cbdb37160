// Package blobstore keeps a job's files in a shared folder or an S3 bucket. Every
// byte that it reads has passed a checksum.
package blobstore

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"gocloud.dev/blob"
	"gocloud.dev/blob/fileblob"
	"gocloud.dev/blob/s3blob"
)

// Folder is one folder of a store.
type Folder struct {
	bucket *blob.Bucket
	// prefix leads from the bucket to the folder.
	prefix, name string
	// Place says where the folder is, for messages.
	Place string
}

// Prepare turns what a user wrote into the URL that means the same on every
// machine, and makes the folder if it is one.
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
	if err == nil {
		err = os.MkdirAll(dir, 0o777)
	}
	if err != nil {
		return "", fmt.Errorf("cannot use the store: %w", err)
	}
	return (&url.URL{Scheme: fileblob.Scheme, Path: path.Join("/", filepath.ToSlash(dir))}).String(), nil
}

// localPath drops the slash before a Windows drive.
func localPath(urlPath string) string {
	if rest := strings.TrimPrefix(urlPath, "/"); filepath.VolumeName(rest) != "" {
		return rest
	}
	return urlPath
}

// Open opens a folder of a store that [Prepare] has named.
func Open(ctx context.Context, store, folder string) (*Folder, error) {
	u, err := url.Parse(store)
	if err != nil {
		return nil, err
	}
	s := &Folder{prefix: folder, name: folder}
	if u.Scheme == fileblob.Scheme {
		// A file is renamed into place, so it must be written on the same disk.
		options := &fileblob.Options{NoTempDir: true, Metadata: fileblob.MetadataDontWrite}
		s.bucket, err = fileblob.OpenBucket(localPath(u.Path), options)
		s.Place = filepath.Join(localPath(u.Path), folder)
	} else {
		s.prefix = strings.TrimPrefix(path.Join(u.Path, folder), "/")
		u.Path = ""
		s.bucket, err = blob.OpenBucket(ctx, u.String())
		s.Place = "s3://" + u.Host + "/" + s.prefix
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the store: %w", err)
	}
	return s, nil
}

// Close releases the store.
func (s *Folder) Close() error { return s.bucket.Close() }
