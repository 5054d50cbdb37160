package match

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// seat is one of the two agents, for the length of a match.
type seat struct {
	agent Agent
	// ctx ends with the match, and ends the seat's processes.
	ctx context.Context
	// busy is full while a user's agent is in a call. It is nil if the agent is concurrent.
	busy chan struct{}

	// mu is needed since a user's agent that is late may still be asking a program.
	mu        sync.Mutex
	processes map[*program]*process
}

func newSeat(ctx context.Context, agent Agent) *seat {
	s := &seat{agent: agent, ctx: ctx, processes: map[*program]*process{}}
	if !isConcurrent(agent) {
		s.busy = make(chan struct{}, 1)
	}
	return s
}

// foul is an error that costs an agent the game, and lets the match go on.
type foul struct{ cause, stderr string }

func (f *foul) Error() string { return f.cause }

func lateCause(allowed time.Duration) string {
	return fmt.Sprintf("was late: no move within %v", allowed)
}

// move asks the agent for a legal move.
func (s *seat) move(ctx context.Context, turn Turn[dst.Board]) (to analysis.Position, err error) {
	switch s.agent.(type) {
	case *builtIn, *program:
		if to, err = s.agent.Move(ctx, turn); err != nil {
			err = agentError(s.agent.Name(), err)
		}
		return to, err
	}
	legal := slices.Clone(turn.Next) // the agent may change its list
	to, err = s.askUser(ctx, turn)
	if err == nil && !slices.Contains(legal, to) {
		return to, &foul{cause: "made an illegal move"}
	}
	return to, err
}

type reply struct {
	to  analysis.Position
	err error
}

// askUser calls a user's agent under the clock. Go cannot end a call that is
// late, so that runs on, and the next one waits for it in its own time.
func (s *seat) askUser(ctx context.Context, turn Turn[dst.Board]) (analysis.Position, error) {
	allowed := turn.game.arena.MoveTime
	ctx, stop := context.WithTimeout(ctx, allowed)
	defer stop()
	late := &foul{cause: lateCause(allowed)}
	if s.busy != nil {
		select {
		case s.busy <- struct{}{}:
		case <-ctx.Done():
			return analysis.Position{}, late
		}
	}
	replies := make(chan reply, 1)
	go s.call(ctx, turn, replies)
	select {
	case r := <-replies:
		if ctx.Err() == nil {
			return r.to, r.err
		}
	case <-ctx.Done():
	}
	return analysis.Position{}, late
}

// call sends one reply, however the agent's method ends.
func (s *seat) call(ctx context.Context, turn Turn[dst.Board], replies chan<- reply) {
	r := reply{err: &foul{cause: "crashed: it ended its goroutine"}}
	defer func() {
		if cause := recover(); cause != nil {
			r.err = &foul{cause: "crashed: it " + adapter.FaultOf(cause, "", "").Problem}
		}
		if s.busy != nil {
			<-s.busy
		}
		replies <- r
	}()
	r.to, r.err = s.agent.Move(ctx, turn)
	if _, isFoul := errors.AsType[*foul](r.err); r.err != nil && !isFoul {
		r.err = &foul{cause: "failed: " + r.err.Error()}
	}
}

// processOf is the seat's process of a program. It starts one if there is none, or if the last has fouled.
func (s *seat) processOf(p *program) (*process, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if running := s.processes[p]; running != nil && !running.isEnded.Load() {
		return running, nil
	}
	started, err := startProcess(s.ctx, p.words)
	if err == nil {
		s.processes[p] = started
	}
	return started, err
}

// leave ends the seat's processes.
func (s *seat) leave() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.processes {
		p.dismiss()
	}
}
