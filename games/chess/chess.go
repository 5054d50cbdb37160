// Package chess is chess, without the fifty-move rule and without draws by
// repetition. Play that never ends is a draw, and that covers bare kings.
//
// A position is FEN, and a move is SAN or UCI. Positions of up to four men have
// a dense index, so that whole endings can be solved for the distance to mate.
//
// The option material, such as KQvKR, starts play from every legal placement of those men.
//
// From the usual start there are 4,865,609 paths of five plies (Chess Programming Wiki, "Perft Results").
package chess

import (
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/internal/builtin"
)

// Options chooses a game. The zero value is chess from its usual start.
type Options struct {
	Material string `help:"start from every legal placement of up to four men, such as KQvKR"`
}

// Game is chess from its usual start, or from every placement of some men.
type Game struct {
	material   string
	wholeTiers []int
	startTiers [tiers]bool
}

// Game has these optional interfaces of package games, and no others.
var _ interface {
	builtin.Game[Board]
	games.Opener
	games.MultiStarter[Board]
	games.MoveParser[Board]
	games.MoveSplitter
	games.RecordReader
	games.Explainer[Board]
	games.Symmetric[Board]
	games.Hinter[Board]
	games.Tiered[Board]
	games.Indexed[Board]
	games.Folded[Board]
	games.Exhaustive[Board]
	games.Endgame
	games.SlotPlayer
	games.SlotReverser
	games.Reversible[Board]
} = (*Game)(nil)

// New makes a game.
func New(o Options) (*Game, error) {
	g := &Game{}
	if o.Material != "" {
		m, err := parseMaterial(o.Material)
		if err != nil {
			return nil, err
		}
		g.choose(m)
	}
	return g, nil
}

// Options are those of New, with the material in its usual spelling.
func (g *Game) Options() Options { return Options{Material: g.material} }

// Start is the usual array of 32 men.
func (*Game) Start() (b Board) {
	for p := range games.Player(2) {
		b = b.with(pawn.of(p), rankOf(p, 1))
		for file, k := range [...]kind{castlingRook, knight, bishop, queen, king, bishop, knight, castlingRook} {
			b = b.with(k.of(p), bit(home(file, p)))
		}
	}
	return b
}

// Describe implements [games.Describer].
func (g *Game) Describe() games.Description {
	d := games.Description{
		Title: "Chess",
		Rules: "The usual moves of chess, with castling, en passant and promotion. " +
			"Checkmate wins and stalemate is a tie. " +
			"Tables and searches ignore the fifty-move rule and repetition: a mate counts however long it takes, " +
			"and play that never ends, as with bare kings, is a draw.",
	}
	if g.material != "" {
		d.Title += ", " + g.material
		d.Rules += " Play starts from every legal placement of these men, with either side to move."
	}
	return d
}

// Clicks implements [games.Clicker]: the two squares, and then the choice of a promotion.
func (*Game) Clicks(from Board, mover games.Player, to Board) [][]string {
	m := moveBetween(from, mover, to)
	way := []string{squareName(m.from), squareName(m.to)}
	if m.promoted != none {
		way = append(way, m.promoted.letter())
	}
	return [][]string{way}
}

// Picture implements [games.Picturer]. White is at the bottom.
func (*Game) Picture(b Board) games.Picture {
	glyphs := []rune(".♗♖♕♙♘♖♔.♝♜♛♟♞♜♚")
	var rows [8]string
	for square := range 64 {
		rows[7-square/8] += string(glyphs[b.on(bit(square))])
	}
	picture := games.Grid(rows[:]...)
	picture.Columns = strings.Split("abcdefgh", "")
	picture.Rows = strings.Split("87654321", "")
	picture.Checkered = true
	picture.Choices = []string{"Q", "R", "B", "N"}
	return picture
}

var worth = [8]int{pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 10}

// Hint implements [games.Hinter]: mates, then checks, then what wins the most
// material with the least man.
func (*Game) Hint(from Board, mover games.Player, to Board) int {
	const perPawn, check, mate = 16, 1 << 10, 1 << 11
	m, hint := moveBetween(from, mover, to), 0
	if gain := worth[m.captured] + worth[m.promoted]; gain > 0 {
		hint = perPawn*gain - worth[m.kind]
	}
	switch opponent := mover.Opponent(); {
	case to.checkers(opponent) == 0:
		return hint
	case to.canMove(opponent):
		return hint + check
	}
	return mate
}

// ConcurrentSafe implements [games.Concurrent].
func (*Game) ConcurrentSafe() bool { return true }
