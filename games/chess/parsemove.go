package chess

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/lazy"
)

// A typed move is read into what it says of the move, and then matched against the legal moves.

var (
	// The groups are the man, its file, its rank, the sign of a capture, the square, the promotion
	// and a late sign of a capture. A small b at the front is always a file.
	movePattern = lazy.Pattern(`^([KQRBNPkqrnp]?)([a-h]?)([1-8]?)([-x:]?)([a-h][1-8])[=/]?\(?([QRBNqrbn]?)\)?(:?)$`)
	// An old way to write a pawn's capture has only the files, as in "ed".
	filesPattern = lazy.Pattern(`^([a-h])[x:]?([a-h])$`)
	uciPattern   = lazy.Pattern(`^(?i:[a-h][1-8][-x]?[a-h][1-8]=?[qrbn]?)$`)
	// marks are those of check, of quality and of a capture en passant.
	marks = lazy.Pattern(`(?:[+#!?†‡⩲⩱±∓∞□ ]|\(?e\.?p\.?\)?)+$`)

	nullMoves = []string{"--", "z0", "0000", "@@@@", "null", "pass"}
	spellings = strings.NewReplacer("0", "O", "o", "O", "×", "x", "X", "x",
		"–", "-", "—", "-", "‑", "-", "\uFE0E", "", "\uFE0F", "",
		"♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "N", "♙", "P",
		"♚", "K", "♛", "Q", "♜", "R", "♝", "B", "♞", "N", "♟", "P")
	kindNames = [8]string{
		pawn: "pawn", knight: "knight", bishop: "bishop", rook: "rook", queen: "queen", king: "king", none: "man",
	}
)

// typedMove is a move as it was typed. What was left out is zero.
type typedMove struct {
	castling       string
	kind, promoted kind
	file, rank, to string
	captures       bool
}

func parseTypedMove(text string) (t typedMove, err error) {
	text = marks().ReplaceAllString(strings.TrimSpace(text), "")
	if slices.Contains(nullMoves, strings.ToLower(text)) {
		return t, errors.New("that is a null move, and the rules of chess allow no pass")
	}
	text = spellings.Replace(text)
	for _, w := range wings {
		if text == w.name || text == strings.ReplaceAll(w.name, "-", "") {
			return typedMove{castling: w.name}, nil
		}
	}
	if files := filesPattern().FindStringSubmatch(text); files != nil {
		return typedMove{kind: pawn, file: files[1], to: files[2], captures: true}, nil
	}
	if !movePattern().MatchString(text) && uciPattern().MatchString(text) {
		text = strings.ToLower(text)
	}
	parts := movePattern().FindStringSubmatch(text)
	if parts == nil {
		return t, errors.New("a move is SAN, such as Nf3, exd5, e8=Q or O-O, or UCI, such as g1f3")
	}
	t = typedMove{file: parts[2], rank: parts[3], to: parts[5]}
	t.captures = strings.ContainsAny(parts[4]+parts[7], "x:")
	for _, letter := range parts[6] {
		t.promoted, _ = kindOf(letter)
	}
	if parts[1] != "" {
		t.kind, _ = kindOf(rune(parts[1][0]))
	} else if t.file == "" || t.rank == "" {
		t.kind = pawn
	}
	if t.kind == pawn && !t.captures {
		t.file = cmp.Or(t.file, t.to[:1])
	}
	return t, nil
}

func (t typedMove) fits(m move) bool {
	if t.castling != "" {
		return t.castling == m.castling()
	}
	from := squareName(m.from)
	// Some programs castle by moving the king onto its rook.
	ontoRook := m.castling() != "" && t.kind == none && slices.ContainsFunc(wings[:], func(w wing) bool {
		return w.name == m.castling() && t.to == squareName(m.from-kingHome+w.rookFrom)
	})
	arrives := ontoRook || strings.HasPrefix(squareName(m.to), t.to)
	return arrives && strings.HasPrefix(from, t.file) && strings.HasSuffix(from, t.rank) &&
		(t.kind == none || t.kind == m.kind) && (t.promoted == none || t.promoted == m.promoted) &&
		(!t.captures || m.captured != none)
}

// refusal says that no legal move fits.
func (t typedMove) refusal(inCheck bool) error {
	who, verb := kindNames[t.kind], "move to"
	switch {
	case t.file != "" && t.rank != "":
		who += " on " + t.file + t.rank
	case t.file != "":
		who += " on file " + t.file
	case t.rank != "":
		who += " on rank " + t.rank
	}
	if t.captures {
		verb = "capture on"
	}
	reason := fmt.Sprintf("no %s can %s %s", who, verb, t.to)
	if t.castling != "" {
		reason = "castling on that side is not legal here"
	}
	if t.promoted != none {
		reason += " and promote"
	}
	if inCheck {
		reason += ", with the king in check"
	}
	return errors.New(reason)
}

// ParseMove implements [games.MoveParser]. It reads SAN, long algebraic
// notation and UCI, and does not verify marks of check.
func (g *Game) ParseMove(from Board, mover games.Player, text string) (Board, error) {
	t, err := parseTypedMove(text)
	if err != nil {
		return from, err
	}
	found := slices.DeleteFunc(g.Moves(from, mover, nil), func(to Board) bool {
		return !t.fits(moveBetween(from, mover, to))
	})
	switch len(found) {
	case 0:
		return from, t.refusal(from.checkers(mover) != 0)
	case 1:
		return found[0], nil
	}
	names := make([]string, len(found))
	for i, to := range found {
		names[i] = g.MoveName(from, mover, to)
	}
	return from, fmt.Errorf("that is ambiguous: it could be %s", strings.Join(names, " or "))
}
