package reversi

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/input/pgn"
)

// This file reads positions and games as Othello programs write them. Their
// first player, X or *, is called Black, and is crab's x, who is White.

var sideNames = map[string]games.Player{"x": games.White, "*": games.White, "o": games.Black}

// parseFlat reads the cells row by row with nothing between the rows, and then
// the mover. Notes may follow a semicolon.
func (g *Game) parseFlat(text string) (_ Board, mover games.Player, _ error) {
	text = strings.ToLower(strings.Join(strings.Fields(text), ""))
	cells := len(text) - len(strings.TrimLeft(text, "xo*-._"))
	if cells < g.grid.Cells() || cells > g.grid.Cells()+1 {
		return Board{}, mover, fmt.Errorf("want %d rows separated by /, as in %s, "+
			"or else %d cells of X, O and - and then the mover", g.grid.Rows, g.grid.Format(0, 0), g.grid.Cells())
	}
	mover, ok := sideNames[strings.TrimSuffix(text[g.grid.Cells():], "tomove")]
	if !ok {
		return Board{}, mover, errors.New("the cells must be followed by the mover, X or O; " +
			"a colour will not do, since Othello programs call X Black, and crab calls the first player White")
	}
	var rows []string
	for row := range slices.Chunk([]byte(text[:g.grid.Cells()]), g.grid.Cols) {
		rows = append(rows, strings.ReplaceAll(string(row), "*", "x"))
	}
	x, o, err := g.grid.Parse(strings.Join(rows, "/"))
	return Board{x, o}, mover, err
}

var (
	cellPattern = regexp.MustCompile(`[a-zA-Z]\d+`)
	// A result is the discs of each side.
	dialect = pgn.Dialect{IsResult: regexp.MustCompile(`^(\d+[-:]\d+|1/2-1/2)$`).MatchString}
)

// ReadRecord implements [games.RecordReader]. It reads a transcript such as
// "f5d6c3", one game in the manner of PGN, or one in the Generic Game Format.
func (g *Game) ReadRecord(text string) (games.Record, error) {
	if strings.Contains(text, "(;") {
		return g.readGGF(text)
	}
	game, err := pgn.Read(text, dialect)
	if err != nil {
		return games.Record{}, err
	}
	var moves []string
	for _, word := range game.Moves {
		for move := range strings.FieldsSeq(cellPattern.ReplaceAllString(word, " $0 ")) {
			if move != "-" { // as in f5-d6
				moves = append(moves, move)
			}
		}
	}
	game.Moves = moves
	return game.Record()
}

var ggfProperty = regexp.MustCompile(`([A-Z]+)\[([^\]]*)\]`)

// readGGF reads a game such as (;GM[Othello]TY[8]BO[8 ---… *]B[F5//0.01]W[D6];).
func (g *Game) readGGF(text string) (record games.Record, _ error) {
	if strings.Count(ggfProperty.ReplaceAllString(text, ""), "(;") > 1 {
		return record, pgn.ErrSeveral
	}
	for _, property := range ggfProperty.FindAllStringSubmatch(text, -1) {
		switch name, value := property[1], property[2]; name {
		case "GM":
			if !strings.EqualFold(value, "othello") && !strings.EqualFold(value, "reversi") {
				return record, fmt.Errorf("the record is of the game %q, not of Othello", value)
			}
		case "TY":
			if strings.Contains(value, "a") {
				return record, fmt.Errorf("the record is of the type %q, in which fewer discs win", value)
			}
		case "BO":
			record.Position = strings.TrimLeft(value, "0123456789 ")
		case "B", "W":
			move, _, _ := strings.Cut(value, "/")
			record.Moves = append(record.Moves, strings.TrimSpace(move))
		}
	}
	return record, nil
}

// SplitMoves implements [games.MoveSplitter]. It gives the moves of ReadRecord.
func (g *Game) SplitMoves(text string) []string { return pgn.SplitMoves(g, text) }
