package explore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// route is how the page names a position: by moves, from the start or from a position that was typed. So the
// server keeps nothing for a client, a link outlives the server, and a game needs no way to parse its positions.
type route struct {
	Position string   `json:"position"`
	Moves    []string `json:"moves"`
}

// follow is the position at the end of a route.
func (s *source) follow(ctx context.Context, r route) (adapter.Position, error) {
	p, err := s.parse(ctx, r.Position)
	if err != nil {
		return p, err
	}
	for i, name := range r.Moves {
		result, next := s.game.Bridges(p)
		if result != games.Ongoing {
			return p, fmt.Errorf("move %d, %q: the game is over", i+1, name)
		}
		isNamed := func(legal string) bool { return words.Visible(legal) == name }
		found := slices.IndexFunc(s.game.MoveNames(p, next), isNamed)
		if found < 0 {
			return p, fmt.Errorf("move %d, %q: it is not legal", i+1, name)
		}
		if ctx.Err() != nil {
			return p, context.Cause(ctx)
		}
		p = next[found]
	}
	return p, nil
}

func (s *source) isKnown(text string) bool {
	_, known := s.recall(text)
	return known
}

func (s *source) recall(text string) (adapter.Position, bool) {
	if text == "" {
		return s.start, true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	p, known := s.parsed[text]
	return p, known
}

func (s *source) remember(text string, p adapter.Position) {
	const maxRemembered = 1000
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.parsed) == 0 || len(s.parsed) == maxRemembered {
		s.parsed = map[string]adapter.Position{}
	}
	s.parsed[text] = p
}

var errNotFound = errors.New("it was not found near the start; type the moves that lead to it")

// parse reads a position within the budget of a search, which it takes if the game has no parser.
func (s *source) parse(ctx context.Context, text string) (adapter.Position, error) {
	if p, known := s.recall(text); known {
		return p, nil
	}
	timed, stop := context.WithTimeoutCause(limit.WithBudget(ctx, s.budget.Bytes), 5*s.budget.Time, errNotFound)
	defer stop()
	p, err := s.game.Parse(timed, text, s.starts)
	if errors.Is(err, limit.ErrReached) {
		return p, fmt.Errorf("position %q: %w", text, errNotFound)
	}
	if err == nil {
		s.remember(text, p)
	}
	return p, err
}

// find reads what was typed: the very name of a position, else a list of moves from the start, else any position.
func (s *source) find(ctx context.Context, text string) (_ *route, err error) {
	release, err := s.takeTurn(ctx, true)
	if err != nil {
		return nil, err
	}
	defer release()
	defer adapter.Catch(&err)
	text = strings.TrimSpace(text)
	r, movesErr := s.routeOfMoves(ctx, text)
	if movesErr == nil {
		if s.isName(ctx, text) {
			r = &route{Position: text}
		}
		return r, nil
	}
	p, err := s.parse(ctx, text)
	if err != nil && !strings.HasPrefix(movesErr.Error(), "move 1,") { // then they were surely meant as moves
		return nil, movesErr
	}
	if err != nil {
		return nil, fmt.Errorf("that is neither a position nor a list of moves. As a %w. As moves, %w", err, movesErr)
	}
	return &route{Position: text}, s.holds(p)
}

// isName looks only briefly, since it keeps a list of moves waiting.
func (s *source) isName(ctx context.Context, text string) bool {
	brief, stop := context.WithTimeout(ctx, 300*time.Millisecond)
	defer stop()
	p, err := s.parse(brief, text)
	return err == nil && words.Visible(s.game.Name(p)) == text && s.holds(p) == nil
}

func (s *source) routeOfMoves(ctx context.Context, text string) (*route, error) {
	record, err := s.game.ReadRecord(ctx, text)
	if err != nil {
		return nil, err
	}
	r, from := &route{}, s.start
	if record.Start != nil {
		from = *record.Start
		r.Position = words.Visible(s.game.Name(from))
	}
	line, err := s.game.Replay(from, record)
	if err != nil {
		return nil, err
	}
	names, _ := s.game.LineNames(append([]adapter.Position{from}, line...))
	for _, name := range names {
		r.Moves = append(r.Moves, words.Visible(name))
	}
	return r, s.holds(from)
}
