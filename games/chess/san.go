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

// move is what tells two boards apart. Castling is a move of the king.
type move struct {
	from, to                 int
	kind, captured, promoted kind
}

func moveBetween(before Board, mover games.Player, after Board) move {
	from, to := before.side(mover)&^after.side(mover), after.side(mover)&^before.side(mover)
	if several(from) {
		from, to = from&before.kings(), to&after.kings()
	}
	m := move{from: first(from), to: first(to), kind: before.on(from).kind()}
	m.captured = before.on(before.side(mover.Opponent()) &^ after.side(mover.Opponent())).kind()
	if m.kind == pawn && to&after.pawns() == 0 {
		m.promoted = after.on(to).kind()
	}
	return m
}

// castling is "O-O", "O-O-O" or, for any other move, "".
func (m move) castling() string {
	for _, w := range wings {
		if m.kind == king && m.from%8 == kingHome && m.to%8 == w.kingTo {
			return w.name
		}
	}
	return ""
}

// MoveName implements [games.MoveNamer] with SAN.
func (*Game) MoveName(from Board, mover games.Player, to Board) string {
	m := moveBetween(from, mover, to)
	name := m.castling()
	if name == "" {
		if name = from.subject(mover, m); m.captured != none {
			name += "x"
		}
		if name += squareName(m.to); m.promoted != none {
			name += "=" + m.promoted.letter()
		}
	}
	switch {
	case to.checkers(mover.Opponent()) == 0:
		return name
	case to.canMove(mover.Opponent()):
		return name + "+"
	}
	return name + "#"
}

// subject names the man that moves, with no more of its square than is needed.
func (b Board) subject(mover games.Player, m move) string {
	square := squareName(m.from)
	if m.kind == pawn {
		if m.captured == none {
			return ""
		}
		return square[:1]
	}
	var d duties
	d.find(b, mover)
	var rivals uint64
	for rest := d.own &^ bit(m.from); rest != 0; rest &= rest - 1 {
		if other := rest & -rest; b.on(other).kind() == m.kind && d.targets(m.kind, other)&bit(m.to) != 0 {
			rivals |= other
		}
	}
	switch {
	case rivals == 0:
		square = ""
	case rivals&reaches[m.from].file == 0:
		square = square[:1]
	case rivals&reaches[m.from].rank == 0:
		square = square[1:]
	}
	return m.kind.letter() + square
}

var (
	// A small b at the front is always a file.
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
	kindNames = [8]string{pawn: "pawn", knight: "knight", bishop: "bishop", rook: "rook", queen: "queen", king: "king", none: "man"}
)

// request is a move as it was typed. What was left out is zero.
type request struct {
	castling       string
	kind, promoted kind
	file, rank, to string
	captures       bool
}

func parseRequest(text string) (r request, err error) {
	text = marks().ReplaceAllString(strings.TrimSpace(text), "")
	if slices.Contains(nullMoves, strings.ToLower(text)) {
		return r, errors.New("that is a null move, and the rules of chess allow no pass")
	}
	text = spellings.Replace(text)
	for _, w := range wings {
		if text == w.name || text == strings.ReplaceAll(w.name, "-", "") {
			return request{castling: w.name}, nil
		}
	}
	if files := filesPattern().FindStringSubmatch(text); files != nil {
		return request{kind: pawn, file: files[1], to: files[2], captures: true}, nil
	}
	if !movePattern().MatchString(text) && uciPattern().MatchString(text) {
		text = strings.ToLower(text)
	}
	parts := movePattern().FindStringSubmatch(text)
	if parts == nil {
		return r, errors.New("a move is SAN, such as Nf3, exd5, e8=Q or O-O, or UCI, such as g1f3")
	}
	r = request{file: parts[2], rank: parts[3], captures: strings.ContainsAny(parts[4]+parts[7], "x:"), to: parts[5]}
	for _, letter := range parts[6] {
		r.promoted, _ = kindOf(letter)
	}
	if parts[1] != "" {
		r.kind, _ = kindOf(rune(parts[1][0]))
	} else if r.file == "" || r.rank == "" {
		r.kind = pawn
	}
	if r.kind == pawn && !r.captures {
		r.file = cmp.Or(r.file, r.to[:1])
	}
	return r, nil
}

func (r request) fits(m move) bool {
	if r.castling != "" {
		return r.castling == m.castling()
	}
	from := squareName(m.from)
	// Some programs castle by moving the king onto its rook.
	ontoRook := m.castling() != "" && r.kind == none && slices.ContainsFunc(wings[:], func(w wing) bool {
		return w.name == m.castling() && r.to == squareName(m.from-kingHome+w.rookFrom)
	})
	arrives := ontoRook || strings.HasPrefix(squareName(m.to), r.to)
	return arrives && strings.HasPrefix(from, r.file) && strings.HasSuffix(from, r.rank) &&
		(r.kind == none || r.kind == m.kind) && (r.promoted == none || r.promoted == m.promoted) &&
		(!r.captures || m.captured != none)
}

// refusal says that no legal move fits.
func (r request) refusal(inCheck bool) error {
	who, verb := kindNames[r.kind], "move to"
	switch {
	case r.file != "" && r.rank != "":
		who += " on " + r.file + r.rank
	case r.file != "":
		who += " on file " + r.file
	case r.rank != "":
		who += " on rank " + r.rank
	}
	if r.captures {
		verb = "capture on"
	}
	reason := fmt.Sprintf("no %s can %s %s", who, verb, r.to)
	if r.castling != "" {
		reason = "castling on that side is not legal here"
	}
	if r.promoted != none {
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
	r, err := parseRequest(text)
	if err != nil {
		return from, err
	}
	found := slices.DeleteFunc(g.Moves(from, mover, nil), func(to Board) bool { return !r.fits(moveBetween(from, mover, to)) })
	switch len(found) {
	case 0:
		return from, r.refusal(from.checkers(mover) != 0)
	case 1:
		return found[0], nil
	}
	names := make([]string, len(found))
	for i, to := range found {
		names[i] = g.MoveName(from, mover, to)
	}
	return from, fmt.Errorf("that is ambiguous: it could be %s", strings.Join(names, " or "))
}
