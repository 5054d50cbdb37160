package catalog

import (
	"github.com/crab/crab/games/achi"
	"github.com/crab/crab/games/checkers"
	"github.com/crab/crab/games/chess"
	"github.com/crab/crab/games/connect4"
	"github.com/crab/crab/games/cruzados"
	"github.com/crab/crab/games/domineering"
	"github.com/crab/crab/games/dots"
	"github.com/crab/crab/games/fingers"
	"github.com/crab/crab/games/hex"
	"github.com/crab/crab/games/kalah"
	"github.com/crab/crab/games/mnk"
	"github.com/crab/crab/games/nim"
	"github.com/crab/crab/games/octal"
	"github.com/crab/crab/games/quixo"
	"github.com/crab/crab/games/reversi"
	"github.com/crab/crab/games/tixtax"
)

// Builtin lists crab's own games.
func Builtin() Catalog {
	return Catalog{
		Define("tictactoe", mnk.New),
		Define("mnk", mnk.New),
		Define("connect4", connect4.New),
		Define("cruzados", cruzados.New),
		Define("fingers", fingers.New),
		Define("nim", nim.New),
		Define("kalah", kalah.New),
		Define("reversi", reversi.New),
		Define("checkers", checkers.New),
		Define("chess", chess.New),
		Define("quixo", quixo.New),
		Define("tixtax", func(struct{}) (*tixtax.Game, error) { return tixtax.New(), nil }),
		Define("hex", hex.New),
		Define("dots", dots.New),
		Define("domineering", domineering.New),
		Define("octal", octal.New),
		Define("achi", func(struct{}) (*achi.Game, error) { return achi.New(), nil }),
	}
}
