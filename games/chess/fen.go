package chess

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"strings"
	"unicode"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/lazy"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/gamekit/combin"
	"github.com/crab/crab/internal/gamekit/notation"
)

// letters is indexed by man.
const letters = ".BRQPNRK.brqpnrk"

func (k kind) letter() string { return letters[k : k+1] }

// kindOf reads a letter of either case.
func kindOf(letter rune) (kind, bool) {
	at := strings.IndexRune(letters, letter)
	return man(at).kind(), at >= 0 && letter != '.'
}

func squareName(square int) string { return string([]byte{'a' + byte(square%8), '1' + byte(square/8)}) }

// PositionName implements [games.PositionNamer]. A board holds no counters, so
// the FEN always ends in "0 1".
func (*Game) PositionName(b Board, mover games.Player) string {
	fen := make([]byte, 0, 96)
	for rank := 7; rank >= 0; rank-- {
		for file := range 8 {
			if m := b.on(bit(8*rank + file)); m.kind() != none {
				fen = append(fen, letters[m])
			} else if file > 0 && fen[len(fen)-1] < '8' { // a count of empty squares
				fen[len(fen)-1]++
			} else {
				fen = append(fen, '1')
			}
		}
		fen = append(fen, '/')
	}
	fen = append(fen[:len(fen)-1], ' ', "wb"[mover], ' ')
	for p, w := range b.castlingRights {
		fen = append(fen, w.rights[p])
	}
	if b.castlingRooks() == 0 {
		fen = append(fen, '-')
	}
	passed := "-"
	if b.enPassant() != 0 {
		passed = squareName(first(b.enPassant()))
	}
	return string(fen) + " " + passed + " 0 1"
}

// castlingRights lists them in the order of a FEN.
func (b Board) castlingRights(yield func(games.Player, wing) bool) {
	for p := range games.Player(2) {
		for _, w := range wings {
			if b.castlingRooks()&bit(home(w.rookFrom, p)) != 0 && !yield(p, w) {
				return
			}
		}
	}
}

// ParsePosition implements [games.PositionParser]. It reads FEN and EPD. Fields
// that are missing at the end are taken as "w - -".
func (*Game) ParsePosition(text string) (Board, games.Player, error) {
	fields := fenFields(text)
	b, err := parsePlacement(fields[0])
	if err != nil {
		return Board{}, games.White, err
	}
	mover, ok := notation.Player(fields[1])
	if !ok {
		return Board{}, mover, fmt.Errorf("the player to move is w or b, not %q", fields[1])
	}
	if err = b.checkPossible(mover); err != nil {
		return b, mover, err
	}
	if b, err = b.withCastling(fields[2]); err != nil {
		return b, mover, err
	}
	b, err = b.withEnPassant(mover, fields[3])
	return b, mover, cmp.Or(err, checkCounters(fields[4:]))
}

// fenWrapper finds a FEN in its PGN tag, in quotes, or after the word.
var fenWrapper = lazy.Pattern(`(?i)^\s*(?:\[\s*FEN\s*"(.*)"\s*\]|"(.*)"|(?:position\s+)?fen[:\s]\s*(.*))\s*$`)

// fenFields gives at least four.
func fenFields(text string) []string {
	// In a URL, underscores stand for the spaces.
	text = strings.NewReplacer("_", " ", "%20", " ", "%2F", "/").Replace(text)
	if wrapped := fenWrapper().FindStringSubmatch(text); wrapped != nil {
		text = wrapped[1] + wrapped[2] + wrapped[3]
	}
	if strings.TrimPrefix(strings.TrimSpace(text), "position ") == "startpos" {
		text = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq"
	}
	ranks := strings.SplitN(text, "/", 8)
	for i, rank := range ranks[:len(ranks)-1] {
		ranks[i] = strings.Join(strings.Fields(rank), "")
	}
	ranks[len(ranks)-1] = strings.TrimSpace(ranks[len(ranks)-1])
	fields := strings.Fields(strings.Join(ranks, "/"))
	defaults := []string{"", "w", "-", "-"}
	return append(fields, defaults[min(len(fields), len(defaults)):]...)
}

func parsePlacement(text string) (b Board, err error) {
	ranks := strings.Split(text, "/")
	if len(ranks) != 8 {
		return b, fmt.Errorf(`a FEN has 8 ranks with "/" between them, but this has %d`, len(ranks))
	}
	for i, rank := range ranks {
		file := 0
		for _, letter := range rank {
			if letter >= '1' && letter <= '9' {
				file += int(letter - '0')
				continue
			}
			k, ok := kindOf(letter)
			if !ok {
				return b, fmt.Errorf("rank %d has %q, which is neither a man (KQRBNP, kqrbnp) "+
					"nor a number of empty squares", 8-i, letter)
			}
			owner := games.White
			if unicode.IsLower(letter) {
				owner = games.Black
			}
			b = b.with(k.of(owner), bit(8*(7-i)+file))
			file++
		}
		if file != 8 {
			return b, fmt.Errorf("rank %d needs 8 squares, but has %d", 8-i, file)
		}
	}
	return b, nil
}

func (b Board) checkPossible(mover games.Player) error {
	if stray := b.pawns() & (rank1 | rank8); stray != 0 {
		return fmt.Errorf("a pawn cannot stand on %s", squareName(first(stray)))
	}
	for p := range games.Player(2) {
		if err := b.checkMen(p); err != nil {
			return fmt.Errorf("%s has %w", words.Player(p), err)
		}
	}
	switch checks := bits.OnesCount64(b.checkers(mover)); {
	case reaches[first(b.kings())].king&b.kings() != 0:
		return errors.New("the kings stand next to each other")
	case b.checkers(mover.Opponent()) != 0:
		return fmt.Errorf("%s is in check, but %s is to move", words.Player(mover.Opponent()), words.Player(mover))
	case checks > 2:
		return fmt.Errorf("%s is in check from %d men, but no move gives more than two checks",
			words.Player(mover), checks)
	}
	return nil
}

func (b Board) checkMen(p games.Player) error {
	var count [8]int
	for square := range combin.Members(b.side(p)) {
		count[b.on(square).kind()]++
	}
	promoted := max(0, count[queen]-1) + max(0, count[rook]-2) + max(0, count[bishop]-2) + max(0, count[knight]-2)
	switch {
	case count[king] == 0:
		return errors.New("no king")
	case count[king] > 1:
		return fmt.Errorf("%d kings", count[king])
	case count[pawn] > 8:
		return fmt.Errorf("%d pawns", count[pawn])
	case count[pawn]+promoted > 8:
		return errors.New("more pieces than its missing pawns can have been promoted to")
	}
	return nil
}

// withCastling drops a right whose king or rook is not at home.
func (b Board) withCastling(field string) (Board, error) {
	byFile := strings.ContainsAny(field, "AHah") // as Shredder writes them
	if strings.Trim(field, "KQkqAHah-") != "" {
		return b, fmt.Errorf(`the castling rights are some of KQkq, or "-", not %q`, field)
	}
	rights := strings.NewReplacer("H", "K", "A", "Q", "h", "k", "a", "q").Replace(field)
	for p := range games.Player(2) {
		for _, w := range wings {
			corner := bit(home(w.rookFrom, p))
			claimed := strings.IndexByte(rights, w.rights[p]) >= 0
			atHome := b.on(corner) == rook.of(p) && b.on(bit(home(kingHome, p))) == king.of(p)
			if claimed && atHome {
				b = b.with(castlingRook.of(p), corner)
			} else if claimed && byFile {
				return b, fmt.Errorf("the castling rights %q are those of Chess960, which is not supported", field)
			}
		}
	}
	return b, nil
}

// withEnPassant drops a square on which no capture is legal.
func (b Board) withEnPassant(mover games.Player, field string) (Board, error) {
	if field == "-" {
		return b, nil
	}
	name := strings.ToLower(field)
	if len(name) != 2 || name[0] < 'a' || name[0] > 'h' || name[1] != '3' && name[1] != '6' {
		return b, fmt.Errorf(`the en-passant square is on rank 3 or 6, or "-", not %q`, field)
	}
	passed := bit(int(name[0]-'a')+8*int(name[1]-'1')) & rankOf(mover, 5)
	if passed == 0 || !b.canCaptureEnPassant(mover, passed) {
		return b, nil
	}
	if !b.couldHavePassed(mover, passed) {
		return b, fmt.Errorf("the last move cannot have been a pawn's double step over %s", name)
	}
	b.black |= passed
	return b, nil
}

// epdOperation is one whose semicolon was left out.
var epdOperation = lazy.Pattern(`^(bm|am|dm|id|ce|pv|c\d) `)

// checkCounters lets the operations of EPD pass, which end in semicolons.
func checkCounters(fields []string) error {
	rest := strings.Join(fields, " ")
	isEPD := strings.Contains(rest, ";") || epdOperation().MatchString(rest)
	if isEPD || len(fields) <= 2 && strings.Trim(rest, "0123456789- ") == "" {
		return nil
	}
	return fmt.Errorf("a FEN ends in two move counters or none, not in %q", rest)
}

// ExplainAbsence implements [games.Explainer]. A FEN that is copied from a program
// often has rights that a table of an ending does not.
func (*Game) ExplainAbsence(b Board, _ games.Player) string {
	var rights []string
	for p, w := range b.castlingRights {
		rights = append(rights, fmt.Sprintf("%c (%s's %s)", w.rights[p], words.Player(p), w.name))
	}
	if len(rights) == 0 {
		return ""
	}
	return "it has the castling right " + strings.Join(rights, " and ") +
		`; a table of an ending has none, so write "-" for the rights, or solve from this position`
}
