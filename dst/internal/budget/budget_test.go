package budget_test

import (
	"context"
	"errors"
	"testing"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/internal/budget"
)

func TestEachSearchGetsItsNodes(t *testing.T) {
	var account budget.Account
	for range 2 {
		err := account.Open(t.Context(), "searching", dst.Budget{Nodes: 1500})
		for i := 0; i < 2000 && err == nil; i++ {
			err = account.Visit()
		}
		ranOut := errors.Is(err, dst.ErrLimit) && err.Error() == "the budget of 1,500 nodes ran out"
		if !ranOut || account.Nodes != 1500 {
			t.Errorf("after %d nodes: %v", account.Nodes, err)
		}
	}
}

func TestASearchWithNoLimitStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var account budget.Account
	err := account.Open(ctx, "searching", dst.Budget{})
	cancel()
	for i := 0; i < 10_000 && err == nil; i++ {
		err = account.Visit()
	}
	if !errors.Is(err, context.Canceled) || account.Nodes == 0 {
		t.Errorf("after %d nodes: %v", account.Nodes, err)
	}
}
