package blobstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gocloud.dev/blob"
	"gocloud.dev/gcerrors"
	"golang.org/x/sync/errgroup"

	"github.com/crab/crab/internal/base/progress"
)

// Names tells a job's own files and folders from whatever else lies in its folder, by their paths from there.
type Names struct{ Files, Folders *regexp.Regexp }

// hasFile also takes in what a killed writer leaves beside a file: NAME.*.tmp or .NAME.*.
func (n Names) hasFile(name string) bool {
	dir, base := path.Split(name)
	base, isHidden := strings.CutPrefix(base, ".")
	stem, rest, hasDot := strings.Cut(base, ".")
	isWhole := !isHidden && !hasDot
	isTemporary := isHidden && hasDot || strings.HasSuffix(rest, ".tmp")
	return (isWhole || isTemporary) && n.Files.MatchString(dir+stem)
}

// Cleaned counts the files that were deleted, and those that were not the job's.
type Cleaned struct{ Deleted, Bytes, Kept int64 }

const (
	cleaningStage = "deleting shards"
	// S3 lists 1,000 keys at most.
	keysInPage = 1000
	maxDeletes = 16
)

// Clean deletes the files of these names, and then the folders that are empty. It follows no link, and
// spares the local file at the path keep.
func (s *Folder) Clean(ctx context.Context, own Names, keep string) (Cleaned, error) {
	if s.bucket == nil {
		return s.cleanDisk(ctx, own, keep)
	}
	return s.cleanBucket(ctx, own)
}

func (s *Folder) cleanDisk(ctx context.Context, own Names, keep string) (c Cleaned, _ error) {
	kept, err := os.Stat(keep)
	if err != nil {
		return c, err
	}
	meter := progress.Start(ctx, cleaningStage, 0)
	var folders []string
	err = filepath.WalkDir(s.Place, func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return unlessGone(err)
		}
		name := filepath.ToSlash(strings.TrimPrefix(file, s.Place+string(filepath.Separator)))
		if entry.IsDir() {
			if file != s.Place && !own.Folders.MatchString(name) {
				c.Kept++
				return filepath.SkipDir
			}
			folders = append(folders, file)
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return unlessGone(err)
		}
		if !info.Mode().IsRegular() || !own.hasFile(name) || os.SameFile(info, kept) {
			c.Kept++
			return nil
		}
		if err := os.Remove(file); err != nil {
			return unlessGone(err)
		}
		c.Deleted++
		c.Bytes += info.Size()
		return meter.Update(c.Deleted)
	})
	if errors.Is(err, fs.ErrPermission) {
		return c, fmt.Errorf("%w; deleting needs permission to read and write that folder", err)
	}
	if err != nil {
		return c, err
	}
	for _, folder := range slices.Backward(folders) {
		_ = os.Remove(folder) // it stays unless it is empty
	}
	return c, nil
}

// unlessGone allows for another client that cleans the same job.
func unlessGone(err error) error {
	if errors.Is(err, fs.ErrNotExist) || gcerrors.Code(err) == gcerrors.NotFound {
		return nil
	}
	return err
}

func (s *Folder) cleanBucket(ctx context.Context, own Names) (c Cleaned, _ error) {
	meter := progress.Start(ctx, cleaningStage, 0)
	var names []string
	for token := blob.FirstPageToken; len(token) > 0; {
		listed, err := s.list(ctx, token)
		if err != nil {
			return c, err
		}
		for _, object := range listed.objects {
			switch name := strings.TrimPrefix(object.Key, s.prefix+"/"); {
			case own.hasFile(name):
				names = append(names, name)
				c.Bytes += object.Size
			case name != "" && !strings.HasSuffix(name, "/"): // some servers list their folders
				c.Kept++
			}
		}
		token = listed.next
	}
	meter.Stage(cleaningStage, int64(len(names)))
	group, deleting := errgroup.WithContext(ctx)
	group.SetLimit(maxDeletes)
	var stopped error
	for _, name := range names {
		stopped = cmp.Or(deleting.Err(), meter.Update(c.Deleted))
		if stopped != nil {
			break
		}
		group.Go(func() error { return s.deleteKey(deleting, name) })
		c.Deleted++
	}
	return c, cmp.Or(group.Wait(), stopped)
}

// page is a part of a listing, and the token for the next.
type page struct {
	objects []*blob.ListObject
	next    []byte
}

func (s *Folder) list(ctx context.Context, token []byte) (page, error) {
	return request(ctx, s, "list", "", func(ctx context.Context) (page, error) {
		objects, next, err := s.bucket.ListPage(ctx, token, keysInPage, &blob.ListOptions{Prefix: s.prefix + "/"})
		return page{objects, next}, needing("s3:ListBucket", err)
	})
}

func (s *Folder) deleteKey(ctx context.Context, name string) error {
	_, err := request(ctx, s, "delete", name, func(ctx context.Context) (struct{}, error) {
		return struct{}{}, needing("s3:DeleteObject", unlessGone(s.bucket.Delete(ctx, s.prefix+"/"+name)))
	})
	return err
}

// needing names the permission if S3 has refused a request.
func needing(permission string, err error) error {
	if gcerrors.Code(err) == gcerrors.PermissionDenied {
		return &DeniedError{"the keys lack the permission " + permission, answerOf(err)}
	}
	return err
}
