package pirates

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/notation"
)

// PositionName implements [games.PositionNamer].
func (*Game) PositionName(board string, mover games.Player) string {
	return board + " " + mover.String()
}

// ParsePosition implements [games.PositionParser]. An island's name alone has
// the player to move who moves first on the map, or the only one who can there.
func (g *Game) ParsePosition(text string) (string, games.Player, error) {
	name, mover, named := g.cutMover(text)
	at := g.islands[name]
	if at == nil {
		return "", mover, g.noIsland(name)
	}
	if !named {
		mover = g.start.Mover
	}
	switch {
	case at.movers.admits(mover):
		return name, mover, nil
	case named:
		return "", mover, fmt.Errorf("it is %s's turn at %q", words.Player(mover.Opponent()), name)
	}
	return name, mover.Opponent(), nil
}

// cutMover allows for islands whose own names end in a player's, or in a space.
func (g *Game) cutMover(text string) (name string, mover games.Player, named bool) {
	for mover := range games.Player(2) {
		if name, ok := strings.CutSuffix(text, " "+mover.String()); ok && g.islands[name] != nil {
			return name, mover, true
		}
	}
	if g.islands[text] != nil {
		return text, games.White, false
	}
	return notation.CutMover(text)
}

// MoveName implements [games.MoveNamer].
func (g *Game) MoveName(from string, mover games.Player, to string) string {
	at := g.at(from)
	if at.named != nil {
		return cmp.Or(at.named[namedExit{to, mover}], to)
	}
	for _, e := range at.exits {
		if e.to.name == to && e.name != "" && e.open.admits(mover) {
			return e.name
		}
	}
	return to
}

// ParseMove implements [games.MoveParser]. It reads the name of any bridge, or
// of the island that it leads to.
func (g *Game) ParseMove(from string, mover games.Player, text string) (string, error) {
	problem := errors.New("no such bridge leaves this island")
	for _, e := range g.at(from).exits {
		if e.name != text && e.to.name != text {
			continue
		}
		if e.open.admits(mover) {
			return e.to.name, nil
		}
		problem = fmt.Errorf("that bridge is open only to %s", words.Player(mover.Opponent()))
	}
	return from, problem
}

// Picture implements [games.Picturer]: it is the island's label, if it has one.
func (g *Game) Picture(board string) games.Picture {
	if label := g.at(board).label; label != "" {
		return games.Picture{Cells: [][]string{{label}}}
	}
	return games.Picture{}
}
