// Package gametest checks that a game keeps the contract of package games.
//
// It looks at the positions nearest to the start and along seeded random games,
// and tries each optional method that the game has.
package gametest

import (
	"fmt"
	"math/rand/v2"
	"reflect"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/play"
	"github.com/crab/crab/internal/uncalled"
)

// T is the part of *testing.T that this package uses.
type T interface {
	Helper()
	Fatal(args ...any)
}

// Check fails the test if [Verify] finds a fault. If t has a method Log, that
// is told of the other methods that nearly are optional ones.
func Check[B comparable](t T, game games.Game[B]) {
	t.Helper()
	if err := Verify(game); err != nil {
		t.Fatal(err)
		return
	}
	log, canLog := t.(interface{ Log(args ...any) })
	if rules, err := play.New(game); err == nil && canLog {
		for _, miss := range nearMisses(rules) {
			log.Log("warning:", miss)
		}
	}
}

func nearMisses(rules *play.Rules) []play.NearMiss {
	return rules.NearMisses(uncalled.MethodsOf(reflect.TypeOf(rules.Game))...)
}

// Verify returns the first fault that it finds, with the position. A method that
// nearly is KeepsTurn, Routes, Opens or Starts is a fault.
func Verify[B comparable](game games.Game[B]) (err error) {
	rules, err := play.New(game)
	if err != nil {
		return err
	}
	if err := play.Refuse(nearMisses(rules)); err != nil {
		return err
	}
	defer play.Catch(&err)
	c := &checker[B]{game: game, rules: rules}
	positions := sample(rules)
	if len(positions) == 0 {
		return &play.Fault{Method: "Starts", Problem: "lists no start"}
	}
	for _, check := range []func(play.Position) *play.Fault{
		c.moves, c.routes, c.notation, c.picture, c.symmetry, c.hints, c.codec, c.tiers, c.index, c.unmoves,
	} {
		for _, p := range positions {
			if fault := c.guarded(check, p); fault != nil {
				fault.Position = rules.Name(p)
				return fault
			}
		}
	}
	return c.concurrency(positions)
}

type checker[B comparable] struct {
	game  games.Game[B]
	rules *play.Rules
	// method is the optional method that is being called, should it panic.
	method string
}

func (c *checker[B]) guarded(check func(play.Position) *play.Fault, p play.Position) (fault *play.Fault) {
	defer func() {
		if cause := recover(); cause != nil {
			fault = play.FaultOf(cause, c.method, "")
		}
	}()
	return check(p)
}

func faultf(method, format string, args ...any) *play.Fault {
	return &play.Fault{Method: method, Problem: fmt.Sprintf(format, args...)}
}

const (
	nearPositions = 300
	startsTried   = 5000
	randomGames   = 30
	longestGame   = 150
	// mostMoves bounds the whole sample in a game with very many moves.
	mostMoves = 100_000
)

// sample lists the positions to check, those nearest to the start first.
func sample(rules *play.Rules) []play.Position {
	var starts []play.Position
	if start, ok := rules.Start(); ok {
		starts = append(starts, start)
	}
	for start := range rules.Starts() {
		if starts = append(starts, start); len(starts) > startsTried {
			break
		}
	}
	if len(starts) == 0 {
		return nil
	}
	var positions []play.Position
	moves := 0
	visit := func(p play.Position) []play.Position {
		_, next := rules.Expand(p)
		positions, moves = append(positions, p), moves+len(next)
		return next
	}
	for queue := starts[:1:1]; len(queue) > 0 && len(positions) < nearPositions && moves < mostMoves/2; {
		queue = append(queue[1:], visit(queue[0])...)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range randomGames {
		next := starts
		for ply := 0; ply < longestGame && len(next) > 0 && moves < mostMoves; ply++ {
			next = visit(next[random.IntN(len(next))])
		}
	}
	return play.Distinct(positions)
}
