package cli

import (
	"errors"

	"github.com/crab/crab/dst/store"
	"github.com/crab/crab/internal/command"
)

// exitError ends the command with a status of its own.
type exitError struct {
	status  int
	message string
}

func (e exitError) Error() string { return e.message }

// failed reports a check that did not pass.
func failed(message string) error { return exitError{command.Failed, message} }

// limited reports a result that a limit left incomplete.
func limited(message string) error { return exitError{command.Limit, message} }

func exitStatus(err error) int {
	if own, ok := errors.AsType[exitError](err); ok {
		return own.status
	}
	return command.StatusOf(err)
}

// interrupted keeps nothing of err but where the finished work is.
func interrupted(err error) error {
	cause := errors.New("interrupted")
	if stopped, ok := errors.AsType[*store.StoppedError](err); ok {
		cause = &store.StoppedError{Cause: cause, Partial: stopped.Partial}
	}
	return exitError{command.Interrupted, cause.Error()}
}
