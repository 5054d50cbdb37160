package builtin

import (
	"errors"
	"fmt"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/board"
)

// ParsePlaced reads a position of a game in which the players place pieces in turn, until each
// has placed all. Until then the numbers of pieces tell the mover.
func ParsePlaced(shape *board.Shape, text string, piecesEach int) (board.Pieces, games.Player, error) {
	b, _, err := shape.ParsePosition(text + " white")
	isNamed := err != nil
	var named games.Player
	if isNamed {
		if b, named, err = shape.ParsePosition(text); err != nil {
			return b, named, err
		}
	}
	white, black := b[games.White].Count(), b[games.Black].Count()
	mover := games.Player(white - black)
	switch {
	case b[board.Neutral] != 0:
		return b, named, errors.New("this game has no neutral pieces")
	case white != black && white != black+1:
		const rule = "White moves first and turns alternate"
		return b, named, fmt.Errorf("there are %d white and %d black pieces, but %s", white, black, rule)
	case white > piecesEach:
		return b, named, fmt.Errorf("each player has only %d pieces", piecesEach)
	case black == piecesEach:
		return b, named, nil
	case isNamed && named != mover:
		return b, named, fmt.Errorf("with %d white and %d black pieces it is %v to move", white, black, mover)
	}
	return b, mover, nil
}
