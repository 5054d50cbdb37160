package match

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
)

// playMatch shares out the games, where the game and both agents allow that.
func (a *arena) playMatch(ctx context.Context, meter *progress.Meter, first, second Agent) (*Result, error) {
	// The searches of the agents would show their progress over that of the match.
	ctx, stop := context.WithCancelCause(progress.Apart(progress.With(ctx, nil)))
	defer stop(nil)
	seats := [2]*seat{newSeat(ctx, first), newSeat(ctx, second)}
	defer seats[0].leave()
	defer seats[1].leave()
	workers := 1
	if a.boxed.Concurrent && isConcurrent(first) && isConcurrent(second) {
		workers = min(a.Workers, a.Games)
	}

	t := newTally(a, first, second)
	var begun atomic.Int64
	var team sync.WaitGroup
	for range workers {
		team.Go(func() {
			for number := begun.Add(1); number <= int64(a.Games); number = begun.Add(1) {
				played, err := a.playGame(ctx, seats, int(number))
				if err != nil {
					stop(err)
					return
				}
				t.add(played)
			}
		})
	}
	watch(&team, func() {
		if err := meter.Update(int64(t.count())); err != nil {
			stop(err)
		}
	})

	var stopped error
	if t.count() < a.Games {
		stopped = context.Cause(ctx)
	}
	if stopped != nil && !limit.IsReached(stopped) {
		return nil, stopped
	}
	return t.finish(stopped)
}

// watch calls look now and then, until the team is done.
func watch(team *sync.WaitGroup, look func()) {
	const interval = 10 * time.Millisecond
	done := make(chan struct{})
	go func() {
		team.Wait()
		close(done)
	}()
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		look()
		select {
		case <-done:
			return
		case <-ticker.C:
		}
	}
}
