package checkers

import (
	"errors"
	"fmt"
	"math/bits"
	"regexp"
	"strconv"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/combin"
	"github.com/crab/crab/internal/gamekit/notation"
)

// PositionName implements [games.PositionNamer].
func (*Game) PositionName(board Board, mover games.Player) string {
	return "WB"[mover:mover+1] + ":W" + board.list(board.White) + ":B" + board.list(board.Black)
}

func (b Board) list(pieces uint32) string {
	var list []string
	for piece := range combin.Members(pieces) {
		name := strconv.Itoa(firstSquare(piece))
		if piece&b.Kings != 0 {
			name = "K" + name
		}
		list = append(list, name)
	}
	return strings.Join(list, ",")
}

func firstSquare(set uint32) int { return bits.TrailingZeros32(set) + 1 }

var moveCounter = regexp.MustCompile(`^[HF]\d+$`)

// ParsePosition implements [games.PositionParser]. It reads a FEN, bare or in its
// PDN tag, in either letter case.
func (*Game) ParsePosition(text string) (board Board, mover games.Player, err error) {
	text = strings.TrimPrefix(strings.Trim(strings.ToUpper(text), "[] \t\r\n"), "FEN")
	fields := strings.Split(strings.Trim(text, "\". \t"), ":")
	// Some programs add the counts of moves, as in :H0:F1.
	for len(fields) > 3 && moveCounter.MatchString(fields[len(fields)-1]) {
		fields = fields[:len(fields)-1]
	}
	if len(fields) != 3 {
		return board, mover, errors.New(`a FEN is the mover, White's pieces and Black's, as in "B:W18,K30:B1-3"`)
	}
	mover, ok := notation.Player(fields[0])
	if !ok {
		return board, mover, fmt.Errorf("the mover is W or B, not %q", fields[0])
	}
	var listed [2]bool
	for _, field := range fields[1:] {
		field = strings.TrimSpace(field)
		player, ok := notation.Player(field[:min(1, len(field))])
		if !ok || listed[player] {
			return board, mover, errors.New("one list of pieces must begin with W, and the other with B")
		}
		listed[player] = true
		if board, err = board.withListed(player, field[1:]); err != nil {
			return board, mover, err
		}
	}
	return board, mover, board.check()
}

// withListed adds a player's pieces from a list such as "1-3,K30".
func (b Board) withListed(player games.Player, list string) (Board, error) {
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		if item == "" {
			continue
		}
		item, king := strings.CutPrefix(item, "K")
		set, err := parseRange(item)
		if err != nil {
			return b, err
		}
		if taken := set &^ b.empty(); taken != 0 {
			return b, fmt.Errorf("square %d is listed twice", firstSquare(taken))
		}
		if player == games.White {
			b.White |= set
		} else {
			b.Black |= set
		}
		if king {
			b.Kings |= set
		}
	}
	return b, nil
}

func parseRange(text string) (uint32, error) {
	from, to, isRange := strings.Cut(text, "-")
	first, err := parseSquare(from)
	last := first
	if err == nil && isRange {
		last, err = parseSquare(to)
	}
	switch {
	case err != nil:
		return 0, err
	case last < first:
		return 0, fmt.Errorf("the range %s runs backwards", text)
	}
	return uint32(uint64(1)<<last - uint64(1)<<(first-1)), nil
}

func parseSquare(text string) (int, error) {
	square, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || square < 1 || square > squares {
		return 0, fmt.Errorf("the squares are 1 to %d, not %q", squares, text)
	}
	return square, nil
}

// check refuses a board that the rules do not allow.
func (b Board) check() error {
	if b.White|b.Black == 0 {
		return errors.New("there is no piece on the board")
	}
	for player := range games.Player(2) {
		pieces, _ := b.sides(player)
		if n := bits.OnesCount32(pieces); n > fullSide {
			return fmt.Errorf("%s has %d pieces, but starts with only %d", words.Player(player), n, fullSide)
		}
		if men := pieces &^ b.Kings & crownRow[player]; men != 0 {
			return fmt.Errorf("%s's man on %d would have been crowned; a king there is K%[2]d",
				words.Player(player), firstSquare(men))
		}
	}
	return nil
}
