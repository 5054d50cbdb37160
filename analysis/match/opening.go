package match

import (
	"context"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/progress"
)

// opening says where the games begin.
type opening struct {
	// starts has one position, unless they were drawn from many.
	starts  []analysis.Position
	isDrawn bool
	// history names the moves of the options, which lead to the start.
	history []string
}

func (a *arena) findOpening(ctx context.Context) error {
	start, err := a.game.Position(ctx, a.Position, a.Moves)
	if errors.Is(err, dst.ErrNoStart) && strings.TrimSpace(a.Moves) == "" {
		return a.drawStarts(ctx)
	}
	if err != nil {
		return err
	}
	a.starts = []analysis.Position{start}
	a.history, err = a.nameOpeningMoves(ctx)
	return err
}

func (a *arena) nameOpeningMoves(ctx context.Context) ([]string, error) {
	record, err := a.boxed.ReadRecord(ctx, a.Moves)
	if err != nil {
		return nil, err
	}
	from := record.Start
	if from == nil {
		given, err := a.game.Position(ctx, a.Position, "")
		if err != nil {
			return nil, err
		}
		from = &given
	}
	line, err := a.boxed.Replay(*from, record)
	names, _ := a.boxed.LineNames(append([]analysis.Position{*from}, line...))
	return names, err
}

// drawStarts keeps a fair sample of the starts at which there is a move, in a random order.
func (a *arena) drawStarts(ctx context.Context) error {
	const maxKept, maxListed = 10_000, 1_000_000
	meter := progress.Start(ctx, "drawing starts", 0)
	random := a.random(0, 0)
	listed, playable := 0, 0
	for start := range a.boxed.Starts() {
		listed++
		if listed > maxListed {
			break
		}
		if err := meter.Tick(int64(listed)); err != nil {
			return err
		}
		if result, _ := a.boxed.Expand(start); result != games.Ongoing {
			continue
		}
		playable++
		if len(a.starts) < maxKept {
			a.starts = append(a.starts, start)
		} else if place := random.IntN(playable); place < maxKept {
			a.starts[place] = start
		}
	}
	if len(a.starts) == 0 {
		return errors.New("the game is over at each of its starts")
	}
	random.Shuffle(len(a.starts), func(i, j int) { a.starts[i], a.starts[j] = a.starts[j], a.starts[i] })
	a.isDrawn = true
	return nil
}

// startOf gives two games in a row the same start, so that each agent plays it from both sides.
func (o *opening) startOf(number int) analysis.Position { return o.starts[(number-1)/2%len(o.starts)] }

// random is the source of one seat in one game, which no other game can disturb. Game 0 is the preparation.
func (a *arena) random(number, seat int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[0:], a.Seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(number))
	key[16] = byte(seat)
	return rand.New(rand.NewChaCha8(key))
}
