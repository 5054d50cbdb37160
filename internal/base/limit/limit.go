// Package limit stops work before it takes too much memory.
package limit

import (
	"context"
	"errors"
	"fmt"

	"github.com/crab/crab/internal/base/words"
)

// ErrReached is wrapped by every error that reports a limit.
var ErrReached = errors.New("a limit was reached")

type reachedError string

func (e reachedError) Error() string { return string(e) }
func (reachedError) Unwrap() error   { return ErrReached }

// Errorf makes an error that wraps ErrReached without repeating its text.
func Errorf(format string, args ...any) error {
	return reachedError(fmt.Sprintf(format, args...))
}

// Cause is the limit that an error wraps, or else the error.
func Cause(err error) error {
	if reached, ok := errors.AsType[reachedError](err); ok {
		return reached
	}
	return err
}

// OutOfNodes is the error of a search that has used up a budget of so many nodes.
func OutOfNodes(budget int64) error {
	return Errorf("the budget of %s ran out", words.Count(budget, "node", "nodes"))
}

// IsReached reports a limit or a deadline: an error that says nothing against the work itself.
func IsReached(err error) bool {
	return errors.Is(err, ErrReached) || errors.Is(err, context.DeadlineExceeded)
}

// CheckBudget refuses a search's budget of nodes or of bytes if it is negative.
func CheckBudget(nodes, bytes int64) error {
	if least := min(nodes, bytes); least < 0 {
		return fmt.Errorf("a budget cannot be %d", least)
	}
	return nil
}
