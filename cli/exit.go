package cli

import (
	"errors"
	"syscall"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/store"
)

// The exit statuses.
const (
	exitDone        = 0
	exitFailed      = 1
	exitBadInput    = 2
	exitLimit       = 3
	exitInterrupted = 130
)

// exitError ends the command with a status of its own.
type exitError struct {
	status  int
	message string
}

func (e exitError) Error() string { return e.message }

func exitStatus(err error) int {
	if own, ok := errors.AsType[exitError](err); ok {
		return own.status
	}
	if errors.Is(err, dst.ErrLimit) || errors.Is(err, syscall.ENOSPC) {
		return exitLimit
	}
	return exitBadInput
}

// interrupted keeps nothing of err but where the finished work is.
func interrupted(err error) error {
	cause := errors.New("interrupted")
	if stopped, ok := errors.AsType[*store.StoppedError](err); ok {
		cause = &store.StoppedError{Cause: cause, Partial: stopped.Partial}
	}
	return exitError{exitInterrupted, cause.Error()}
}
