package search

import (
	"context"
	"time"

	"github.com/crab/crab/analysis"
)

// ByProofAlone is Position as it goes in a game that is too deep to look ahead in.
func ByProofAlone(ctx context.Context, game *analysis.Game, p analysis.Position) (*Study, error) {
	s := &searcher{game: game}
	if err := s.begin(ctx, p); err != nil {
		return nil, err
	}
	err := s.prove(ctx, time.Now().Add(time.Hour))
	s.rank()
	return &s.Study, err
}
