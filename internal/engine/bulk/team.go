package bulk

import (
	"cmp"
	"sync"
	"sync/atomic"
)

// Team is the goroutines that share some work.
type Team struct {
	Size int
	// Poll is called between tasks, by one goroutine at a time. An error stops the work.
	Poll func() error

	polling sync.Mutex
}

// Do runs the tasks from 0 to count, which are begun in order. The calling goroutine is worker 0.
func (t *Team) Do(count int, task func(worker, n int) error) error {
	errs := make([]error, max(min(count, t.Size), 1))
	var next atomic.Int64
	var failed atomic.Bool
	work := func(worker int) {
		for !failed.Load() {
			n := int(next.Add(1)) - 1
			if n >= count {
				return
			}
			if errs[worker] = cmp.Or(task(worker, n), t.Check()); errs[worker] != nil {
				failed.Store(true)
			}
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < len(errs); worker++ {
		others.Go(func() { work(worker) })
	}
	defer others.Wait() // also if worker 0 panics
	work(0)
	others.Wait()
	return cmp.Or(errs...)
}

// Check is Poll for any goroutine. It does nothing while another polls.
func (t *Team) Check() error {
	if !t.polling.TryLock() {
		return nil
	}
	defer t.polling.Unlock()
	return t.Poll()
}
