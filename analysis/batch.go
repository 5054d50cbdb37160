package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/input/textfile"
)

// Batch is what [Game.ProveBatch] found out about the lines of a file.
type Batch struct {
	// Name is what outputs call the game.
	Name  string
	Lines []BatchLine
}

// BatchLine is a line that is neither blank nor a comment.
type BatchLine struct {
	// Number counts all the lines of the file, from 1.
	Number int
	Text   string
	// Proof is nil if the line is bad, and Err then says why.
	Proof *Proof
	Err   error
}

// ProveBatch is ProveWith for each line of a text, however that was saved. A line is a position, as in
// EPD or an Othello test file, or else a list of moves from the start. A bad line does not stop the rest.
// If each is not nil, it is told of every line as soon as that is done.
func (g *Game) ProveBatch(
	ctx context.Context, file io.Reader, o ProveOptions, each func(BatchLine) error,
) (*Batch, error) {
	prover, err := g.newProver(o)
	if err != nil {
		return nil, err
	}
	text, err := textfile.Read(ctx, file)
	if err != nil {
		return nil, err
	}
	batch := &Batch{Name: prover.name()}
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	meter := progress.Start(ctx, "proving lines", int64(len(lines)))
	for i, text := range lines {
		line, isComment := prover.proveLine(ctx, strings.TrimSpace(text))
		// Once the time is up, each line still gets its answer, which is unknown.
		if err := meter.Update(int64(i + 1)); err != nil && (ctx.Err() == nil || !isLimit(err)) {
			return nil, err
		}
		if isComment {
			continue
		}
		line.Number = i + 1
		batch.Lines = append(batch.Lines, line)
		if each != nil {
			if err := each(line); err != nil {
				return nil, err
			}
		}
	}
	if batch.Lines == nil {
		return nil, errors.New("there is no position in it")
	}
	return batch, nil
}

var (
	// sureComment needs no second look. Another line that begins so may be a position, such as a map's island.
	sureComment  = regexp.MustCompile(`^([#%;]+(\s|$)|$)`)
	maybeComment = regexp.MustCompile(`^([#%;]|//)`)
	// scored is one word and a number, as in the test sets of Pons's Connect Four solver.
	scored = regexp.MustCompile(`^(\S+)\s+[-+]?\d+$`)
)

func (r *prover) proveLine(ctx context.Context, text string) (line BatchLine, isComment bool) {
	if sureComment.MatchString(text) {
		return line, true
	}
	line.Text = text
	p, err := r.game.readLine(ctx, text)
	if err != nil {
		line.Err = err
		return line, maybeComment.MatchString(text)
	}
	line.Proof, line.Err = r.prove(ctx, p)
	return line, false
}

// readLine reads a position, or else a list of moves.
func (g *Game) readLine(ctx context.Context, text string) (_ Position, err error) {
	defer adapter.Catch(&err)
	var p Position
	var badPosition error
	// With no parser, a name is looked for all over the game, so that is tried last.
	if g.boxed.HasParser() {
		if p, badPosition = g.Position(ctx, text, ""); badPosition == nil {
			return p, nil
		}
	}
	p, badMoves := g.Position(ctx, "", g.withoutScore(ctx, text))
	if badMoves == nil {
		return p, nil
	}
	if badPosition == nil {
		if p, badPosition = g.Position(ctx, text, ""); badPosition == nil {
			return p, nil
		}
	}
	cause := cmp.Or(errors.Unwrap(badPosition), badPosition) // which does not quote the line again
	return p, fmt.Errorf("it is neither a position (%w) nor a list of moves (%w)", cause, badMoves)
}

// withoutScore drops a number that follows moves which are written with no spaces, and so is not one of them.
func (g *Game) withoutScore(ctx context.Context, text string) string {
	if match := scored.FindStringSubmatch(text); match != nil {
		if record, err := g.boxed.ReadRecord(ctx, match[1]); err == nil && record.Parts() > 1 {
			return match[1]
		}
	}
	return text
}
