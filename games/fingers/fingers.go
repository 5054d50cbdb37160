// Package fingers is the finger game. Each player has two hands, starting at
// 1. A move adds one of the opponent's live hands to one of the mover's, modulo
// the base. A hand at 0 is out of play, and whoever frees both hands wins.
//
// A position is White's hands, Black's hands and the mover: "1,1 1,1 white".
// The move "3+4" adds the opponent's 4 to the mover's 3.
//
// The option base is 10 unless it is set, and starts=all starts play from every four live hands.
//
// The game is from Code-Art-Online/finger-game, whose 6,561 starts are those of
// the option starts=all. The first player wins 393 of them and loses none.
package fingers

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strconv"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/internal/builtin"
	"github.com/crab/crab/internal/gamekit/notation"
)

// Options chooses a game. The zero value is base 10, from the usual start.
type Options struct {
	Base   int    `help:"hands count modulo this"`
	Starts string `help:"all: every four live hands, White to move"`
}

// Board holds each player's hands, the lower first.
type Board [2][2]uint8

// Game is the finger game in some base.
type Game struct {
	options   Options
	allStarts bool
}

// Game has these optional interfaces of package games, and no others.
var _ interface {
	builtin.Game[Board]
	games.MultiStarter[Board]
} = (*Game)(nil)

// New makes a game of base 2 to 256.
func New(o Options) (*Game, error) {
	o.Base = cmp.Or(o.Base, 10)
	if o.Base < 2 || o.Base > 256 {
		return nil, fmt.Errorf("base must be from 2 to 256, not %d", o.Base)
	}
	all, err := notation.AllStarts(o.Starts)
	if err != nil {
		return nil, err
	}
	return &Game{o, all}, nil
}

// Options are those of New, with the default filled in.
func (g *Game) Options() Options { return g.options }

func hands(a, b int) [2]uint8 { return [2]uint8{uint8(min(a, b)), uint8(max(a, b))} }

// Start has every hand at 1.
func (*Game) Start() Board { return Board{{1, 1}, {1, 1}} }

// Starts implements [games.MultiStarter].
func (g *Game) Starts() iter.Seq2[Board, games.Player] {
	if !g.allStarts {
		return nil
	}
	return func(yield func(Board, games.Player) bool) {
		live := int64(g.options.Base - 1)
		pair := func(n int64) [2]uint8 { return hands(int(n/live%live+1), int(n%live+1)) }
		for n := range live * live * live * live {
			if !yield(Board{pair(n / (live * live)), pair(n)}, games.White) {
				return
			}
		}
	}
}

// add adds a number to one of the mover's hands.
func (g *Game) add(board Board, mover games.Player, hand int, number uint8) Board {
	board[mover] = hands((int(board[mover][hand])+int(number))%g.options.Base, int(board[mover][1-hand]))
	return board
}

// eachMove visits every pair of a live hand of the mover and one of the opponent.
func (g *Game) eachMove(board Board, mover games.Player, visit func(mine, theirs uint8, next Board)) {
	for i, mine := range board[mover] {
		for _, theirs := range board[mover.Opponent()] {
			if mine != 0 && theirs != 0 {
				visit(mine, theirs, g.add(board, mover, i, theirs))
			}
		}
	}
}

// Moves adds each of the opponent's live hands to each of the mover's.
func (g *Game) Moves(board Board, mover games.Player, buf []Board) []Board {
	g.eachMove(board, mover, func(_, _ uint8, next Board) { buf = append(buf, next) })
	return buf
}

// Result is a win for a player with both hands free.
func (*Game) Result(board Board, _ games.Player) games.Result {
	for player, pair := range board {
		if pair == [2]uint8{} {
			return games.Player(player).Wins()
		}
	}
	return games.Ongoing
}

// Describe implements [games.Describer].
func (g *Game) Describe() games.Description {
	return games.Description{
		Title: fmt.Sprintf("The finger game in base %d", g.options.Base),
		Rules: fmt.Sprintf("Each player has two hands. "+
			"The move 3+4 adds the opponent's hand of 4 to the mover's hand of 3, modulo %d. "+
			"A hand at 0 is out of play, and whoever frees both hands wins.", g.options.Base),
	}
}

// PositionName implements [games.PositionNamer].
func (*Game) PositionName(b Board, mover games.Player) string {
	return fmt.Sprintf("%d,%d %d,%d %v", b[0][0], b[0][1], b[1][0], b[1][1], mover)
}

// ParsePosition implements [games.PositionParser].
func (g *Game) ParsePosition(text string) (Board, games.Player, error) {
	text, mover, _ := notation.CutMover(text)
	n, err := notation.Numbers(text, ",", 4)
	if err != nil {
		return Board{}, mover, fmt.Errorf(`%w; a position looks like "1,1 1,1 white"`, err)
	}
	switch highest := max(n[0], n[1], n[2], n[3]); {
	case highest >= g.options.Base:
		err = fmt.Errorf("a hand is at most %d in base %d", g.options.Base-1, g.options.Base)
	case highest == 0:
		err = errors.New("the game ends before both players are free")
	}
	return Board{hands(n[0], n[1]), hands(n[2], n[3])}, mover, err
}

// MoveName implements [games.MoveNamer].
func (g *Game) MoveName(from Board, mover games.Player, to Board) (name string) {
	g.eachMove(from, mover, func(mine, theirs uint8, next Board) {
		if next == to && name == "" {
			name = fmt.Sprintf("%d+%d", mine, theirs)
		}
	})
	return name
}

// Clicks implements [games.Clicker]: the mover's hand, and then the opponent's.
func (g *Game) Clicks(from Board, mover games.Player, to Board) (ways [][]string) {
	cells := [2][2]string{games.White: {"a2", "b2"}, games.Black: {"a1", "b1"}}
	for i, mine := range from[mover] {
		for j, theirs := range from[mover.Opponent()] {
			if mine != 0 && theirs != 0 && g.add(from, mover, i, theirs) == to {
				ways = append(ways, []string{cells[mover][i], cells[mover.Opponent()][j]})
			}
		}
	}
	return ways
}

// Picture implements [games.Picturer].
func (*Game) Picture(board Board) games.Picture {
	picture := games.Picture{Rows: []string{"W", "B"}}
	for _, pair := range board {
		picture.Cells = append(picture.Cells, []string{strconv.Itoa(int(pair[0])), strconv.Itoa(int(pair[1]))})
	}
	return picture
}

// ConcurrentSafe implements [games.Concurrent].
func (*Game) ConcurrentSafe() bool { return true }
