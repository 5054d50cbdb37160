package adapter

import (
	"strings"
	"sync"

	"github.com/crab/crab/games"
)

// Misere is the game in which whoever would win this one loses. It keeps the game's optional
// methods, as far as they hold: [OptionalOf] finds them, though a type assertion does not.
func Misere[B comparable](game games.Game[B]) games.Game[B] {
	if boxed := Behind(game); boxed != nil {
		return boxed.misere().Untyped().(games.Game[B])
	}
	if m, ok := game.(*misere[B]); ok {
		return m.Game
	}
	if game == nil {
		return nil
	}
	return &misere[B]{Game: game}
}

// Normal undoes [Misere], and leaves any other game as it is.
func Normal[B comparable](game games.Game[B]) (_ games.Game[B], wasMisere bool) {
	if m, ok := game.(*misere[B]); ok {
		return m.Game, true
	}
	return game, false
}

type misere[B comparable] struct {
	games.Game[B]
	// lists holds a *[]B for each goroutine's moves.
	lists sync.Pool
}

// Result must look for a move, since a player with none now wins.
func (m *misere[B]) Result(board B, mover games.Player) games.Result {
	if result := m.Game.Result(board, mover); result != games.Ongoing {
		return reversed(result)
	}
	list, _ := m.lists.Get().(*[]B)
	if list == nil {
		list = new([]B)
	}
	moves := len(m.Moves(board, mover, (*list)[:0]))
	if moves > cap(*list) { // the list that the game returned may be its own
		*list = make([]B, 0, 2*moves)
	}
	m.lists.Put(list)
	if moves == 0 {
		return mover.Wins()
	}
	return games.Ongoing
}

func reversed(result games.Result) games.Result {
	if winner, ok := result.Winner(); ok {
		return winner.Opponent().Wins()
	}
	return result
}

// Routes lets [games.Successors] see the game's extra turns.
func (m *misere[B]) Routes(board B, mover games.Player, buf []games.Position[B]) []games.Position[B] {
	return games.Successors(m.Game, games.Position[B]{Board: board, Mover: mover}, buf)
}

// optional changes those of the game's methods that know who wins.
func (m *misere[B]) optional() *Optional[B] {
	optional := OptionalOf(m.Game)
	optional.Hinter, optional.Pruner, optional.Bounder, optional.LineGame = nil, nil, nil, nil
	if optional.SlotPlayer != nil {
		optional.SlotPlayer = misereSlots{optional.SlotPlayer}
	}
	return optional
}

type misereSlots struct{ normal games.SlotPlayer }

func (m misereSlots) SlotPlayer() func(tier int, index uint64, at *games.SlotPlay) {
	play := m.normal.SlotPlayer()
	return func(tier int, index uint64, at *games.SlotPlay) {
		play(tier, index, at)
		if at.Result == games.Ongoing && len(at.Moves) == 0 {
			at.Result = at.Mover.Wins()
		} else {
			at.Result = reversed(at.Result)
		}
	}
}

// OutputName is what outputs call the game that has this name: in misère play it ends in the flag.
func (g *Game) OutputName(name string) string {
	if g.IsMisere {
		return name + " --misere"
	}
	return name
}

func describeMisere(d games.Description) games.Description {
	d.Title += ", misère"
	d.Rules = strings.TrimSpace(d.Rules + " This is misère play: whoever wins by the usual rules loses.")
	return d
}
