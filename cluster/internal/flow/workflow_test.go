package flow

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/testsuite"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/cluster/internal/work"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// run takes the workflow, in Temporal's test environment, through two steps of one task each.
// The task of the second fails with these errors in turn. It returns the steps whose tasks were tried.
func run(t *testing.T, failures ...error) (steps []int, outcome Outcome, err error) {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(log.NewStructuredLogger(slog.New(slog.DiscardHandler)))
	env := suite.NewTestWorkflowEnvironment()
	env.RegisterActivityWithOptions(func(r request) (engine.Outline, error) {
		return engine.Outline{Tasks: min(2-r.Step, 1), Found: 42}, nil
	}, activity.RegisterOptions{Name: planName})
	env.RegisterActivityWithOptions(func(r request) (_ int64, err error) {
		steps = append(steps, r.Step)
		if r.Step == 1 && len(failures) > 0 {
			err, failures = failures[0], failures[1:]
		}
		return 0, classify(t.Context(), err, "w", func(string) {})
	}, activity.RegisterOptions{Name: taskName})
	env.ExecuteWorkflow(solve, cursor{LostAfter: time.Minute})
	err = env.GetWorkflowResult(&outcome)
	return steps, outcome, explain(err)
}

func TestWhatAFailureLeadsTo(t *testing.T) {
	damage := &blobstore.DamagedError{File: "labels", Problem: "is missing"}
	for _, c := range []struct {
		failures []error
		want     string
	}{
		{nil, "[0 1] {2 42} <nil>"},
		{[]error{io.EOF, work.Refusal("is old")}, "[0 1 1 1] {2 42} <nil>"},
		{[]error{damage}, "[0 1 0 1] {2 42} <nil>"},
		{slices.Repeat([]error{damage}, 6), "{0 0} labels is missing, and making it again does not help"},
		{[]error{&adapter.Fault{Method: "Moves", Problem: "panicked"}}, "[0 1] {0 0} the game's Moves panicked"},
		{[]error{engine.Unsuited{Reason: errors.New("too deep")}}, "[0 1] {0 0} too deep"},
	} {
		if got := fmt.Sprint(run(t, c.failures...)); !strings.Contains(got, c.want) {
			t.Errorf("after %v: got %s, want %s", c.failures, got, c.want)
		}
	}
}

func TestAWorkersLimitReachesTheClientAsOne(t *testing.T) {
	_, _, err := run(t, limit.Errorf("no room"))
	if !errors.Is(err, limit.ErrReached) || !strings.Contains(err.Error(), "worker w: no room") {
		t.Errorf("got %v", err)
	}
}
