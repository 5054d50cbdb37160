package blobstore

import (
	"context"
	"errors"
	"fmt"
)

// DeniedError is an answer of the store that stays the same until someone changes its settings, or this machine's.
type DeniedError struct {
	Cause string
	// Answer is what the store said.
	Answer error
}

func (e *DeniedError) Error() string { return fmt.Sprintf("%s (%v)", e.Cause, e.Answer) }

func (e *DeniedError) Unwrap() error { return e.Answer }

// IsDenied reports whether err is a [DeniedError].
func IsDenied(err error) bool {
	_, ok := errors.AsType[*DeniedError](err)
	return ok
}

// WasDenied reports whether any request has been denied, so that a [Folder.Probe] before it holds no longer.
func (s *Folder) WasDenied() bool { return s.wasDenied.Load() }

// Probe tries all that a job asks of the store: it reads a small file that must be there, asks for one that is not,
// and writes the first back as it was.
func (s *Folder) Probe(ctx context.Context, name string) error {
	known, err := s.get(ctx, name, 0, toTheEnd)
	if err != nil {
		return err
	}
	_, err = s.get(ctx, name+".absent", 0, 1)
	if denial, ok := errors.AsType[*DeniedError](err); ok && denial.Cause == lacksGetOrList {
		return fmt.Errorf("cannot use %s: %w", s.Place, &DeniedError{lacksList, denial.Answer})
	}
	if err != nil && !IsMissing(err) {
		return err
	}
	return s.put(ctx, name, newContent(known.data))
}
