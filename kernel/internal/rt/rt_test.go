package rt

import (
	"slices"
	"sync"
	"testing"
)

func TestASlotIsSharedByTypesOfOneLayout(t *testing.T) {
	type before struct{ list []int }
	type after struct{ list []int }
	Slot[before](1).list = []int{7}
	if got := Slot[after](1).list; !slices.Equal(got, []int{7}) || Slot[before](2).list != nil {
		t.Errorf("slot 1 holds %v, and slot 2 %v", got, Slot[before](2).list)
	}
	held := Slot[after](1)
	Release(1)
	Release(99) // a slot that was never made
	if held.list != nil || held != Slot[after](1) {
		t.Errorf("the released slot holds %v, or has moved", held.list)
	}
}

func TestAStoppedRunEndsAtItsNextCheck(t *testing.T) {
	var run Run
	var steps []string
	var cell sync.WaitGroup
	cell.Go(func() {
		defer func() {
			if recover() == nil {
				steps = append(steps, "deferred")
			}
		}()
		run.Done(1)
		steps = append(steps, "first")
		run.Stop()
		run.Done(2)
		steps = append(steps, "too far")
	})
	cell.Wait()
	if !slices.Equal(steps, []string{"first", "deferred"}) || run.Completed() != 2 {
		t.Errorf("it did %q, and completed %d", steps, run.Completed())
	}
}

func TestPollCallsTheWorkerOnlyDuringAnInterrupt(t *testing.T) {
	calls := 0
	OnPoll = func() { calls++ }
	for _, interrupting := range []bool{false, true, false} {
		Interrupting.Store(interrupting)
		Poll()
	}
	if calls != 1 {
		t.Errorf("%d calls", calls)
	}
}
