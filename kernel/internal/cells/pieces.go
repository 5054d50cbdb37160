package cells

import (
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/crab/crab/kernel/internal/eval"
)

// Piece is a part of a cell: Go code, or one line that begins with %, $ or !.
type Piece struct {
	// Cell is the n of In[n].
	Cell int
	// Code has the rest of the cell blanked out before it.
	Code    string
	Command string
	// Continues is set if more code follows, so that the last expression is not a result.
	Continues bool
}

// Pieces splits a cell at its command lines.
func (s *Session) Pieces(cell eval.Cell) (pieces []Piece) {
	code := strings.ReplaceAll(strings.TrimPrefix(cell.Code, "\uFEFF"), "\r\n", "\n")
	start, at := 0, 0
	flush := func(end int) {
		if text := blank(code[:end], 0, start); len(scan(text).lexemes) > 0 || scan(text).inText {
			for i := range pieces {
				pieces[i].Continues = true
			}
			pieces = append(pieces, Piece{Cell: cell.Count, Code: text})
		}
	}
	for line := range strings.Lines(code) {
		command := strings.TrimSpace(line)
		if s.isCommand(command, code[start:at]) {
			flush(at)
			start = at + len(line)
			// What follows %time on its line is code.
			if word, _, _ := strings.Cut(command, " "); word == "%time" || word == "%%time" {
				command, start = "%time", at+strings.Index(line, word)+len(word)
			}
			pieces = append(pieces, Piece{Cell: cell.Count, Command: command})
		}
		at += len(line)
	}
	flush(len(code))
	return pieces
}

func (s *Session) isCommand(line, before string) bool {
	if line == "" || !strings.ContainsAny(line[:1], "%$!") {
		return false
	}
	earlier := scan(before)
	if earlier.unfinished() {
		return false
	}
	if line[0] != '!' {
		return true
	}
	// "!done" is Go if done is a name of the notebook.
	if _, err := parser.ParseExpr(line); err != nil {
		return true
	}
	l := scan(line[1:]).lexemes
	if l[0].Token != token.IDENT || l[0].text == "true" || l[0].text == "false" || strings.HasSuffix(line, ")") {
		return false
	}
	s.names.RLock()
	defer s.names.RUnlock()
	return s.vars[l[0].text] == nil && s.declared(l[0].text) == nil &&
		!slices.ContainsFunc(earlier.lexemes, func(e lexeme) bool { return e.text == l[0].text })
}

// Readiness tells whether the code could be run as it is.
func (s *Session) Readiness(code string) eval.Readiness {
	pieces := s.Pieces(eval.Cell{Code: code})
	for i, piece := range pieces {
		if piece.Command != "" {
			continue
		}
		if i == len(pieces)-1 && scan(piece.Code).unfinished() {
			return eval.Incomplete
		}
		if _, err := parsePiece(token.NewFileSet(), piece); err != nil {
			return eval.Invalid
		}
	}
	return eval.Complete
}
