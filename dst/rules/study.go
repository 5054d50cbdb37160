package rules

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Options shapes [Examine]. The zero value checks the derived rules as they are.
type Options struct {
	// Repair adds patterns until the list never loses.
	Repair bool
	// MaxRules is the budget of the derivation and the repair. At 0 it is [DefaultMaxRules].
	MaxRules int
	// MaxMemory is how far the heap may grow; 0 is the default of [dst.WithMaxMemory].
	MaxMemory int64
}

// Study is a game's rules, with their check.
type Study struct {
	// Title names the game.
	Title string
	List
	// Grades is for White and for Black. Both are nil if there was no check.
	Grades [2]*Grade
	// Classes reports that the grades count symmetric positions as one, as the solution does.
	Classes bool
	// Repaired reports that a repair was asked for.
	Repaired bool
	// Unrepaired says why that gave up. It wraps [dst.ErrLimit] if the budget ran out.
	Unrepaired error

	solution *solution
	choose   chooser
}

// lineSolution is the solution of a LineGame, with its board type hidden.
type lineSolution struct {
	*solution
	board     Graph
	marks     func(dst.Board) [2]uint64
	class     func(adapter.Position) adapter.Position
	player    func([]Rule) chooser
	maxMemory int64
}

// Examine derives the rules of a solved [LineGame], repairs them if it is asked
// to, and checks them as either side.
func Examine[B comparable](ctx context.Context, solved *dst.Solution[B], opts Options) (*Study, error) {
	player, err := NewPlayer(solved.Game(), nil)
	if err != nil {
		return nil, err
	}
	s := &lineSolution{
		solution: solved.Untyped(),
		board:    player.board,
		marks:    func(board dst.Board) [2]uint64 { return player.game.Marks(board.(B)) },
		class:    classOf(player.game),
		player: func(rules []Rule) chooser {
			return chooserOf(&Player[B]{game: player.game, board: player.board, rules: rank(rules)})
		},
		maxMemory: opts.MaxMemory,
	}
	return s.examine(ctx, opts)
}

// classOf keys a position by the least of its images. Patterns cannot tell those apart.
func classOf[B comparable](game LineGame[B]) func(adapter.Position) adapter.Position {
	symmetric, ok := game.(games.Symmetric[B])
	if !ok {
		return nil
	}
	var images []B
	return func(p adapter.Position) adapter.Position {
		least := game.Marks(p.Board.(B))
		images = symmetric.Images(p.Board.(B), images[:0])
		for _, image := range images {
			if marks := game.Marks(image); slices.Compare(marks[:], least[:]) < 0 {
				least = marks
			}
		}
		return adapter.Position{Board: least, Mover: p.Mover}
	}
}

func (s *lineSolution) examine(ctx context.Context, opts Options) (_ *Study, err error) {
	defer adapter.Catch(&err)
	list, err := derive(ctx, s.board, opts.MaxRules)
	if err != nil {
		return nil, err
	}
	study := &Study{
		Title:    s.Description().Title,
		List:     *list,
		Classes:  s.Settings().Symmetry || s.Settings().FoldColours,
		Repaired: opts.Repair,
		solution: s.solution,
	}
	if opts.Repair {
		if err := s.repair(ctx, study, cmp.Or(opts.MaxRules, DefaultMaxRules)); err != nil {
			return nil, err
		}
	}
	study.choose = s.player(study.Rules)
	for side := range study.Grades {
		check := playout{solution: s.solution, choose: study.choose, side: games.Player(side), maxMemory: s.maxMemory}
		if study.Classes {
			check.class = s.class
		}
		if study.Grades[side], err = check.run(ctx); err != nil {
			return nil, err
		}
	}
	return study, nil
}

// Checked reports whether the study has grades.
func (s *Study) Checked() bool { return s.Grades[games.White] != nil }

// NeverLoses reports that the check found no lost game for either side.
func (s *Study) NeverLoses() bool { return s.Checked() && s.Loser() == nil }

// Loser is the grade with the shortest lost game, or nil. A needless loss comes
// before one by a side that was lost from the start.
func (s *Study) Loser() (loser *Grade) {
	for _, g := range s.Grades {
		if g != nil && g.Loss != nil && (loser == nil || losesWorse(g, loser)) {
			loser = g
		}
	}
	return loser
}

func losesWorse(a, b *Grade) bool {
	needless := a.NeedlessLoss() != nil
	if needless != (b.NeedlessLoss() != nil) {
		return needless
	}
	return len(a.Loss.Moves) < len(b.Loss.Moves)
}

// Tally sums a rule's over both sides. Rules count from 1, and 0 is any move.
func (s *Study) Tally(rule int) (sum Tally) {
	for _, g := range s.Grades {
		if g == nil || g.Tallies[rule] == nil {
			continue
		}
		t := g.Tallies[rule]
		if sum.Example == nil || sum.Keeps == 0 && t.Keeps > 0 {
			sum.Example = t.Example
		}
		sum.Keeps += t.Keeps
		sum.Blunders += t.Blunders
	}
	return sum
}

// Choice is what the rules do at a position.
type Choice struct {
	Island dst.Island[dst.Board]
	// Rule counts from 1, and 0 is any move.
	Rule  int
	Moves dst.Moves[dst.Board]
}

// Policy lists the choice at every unfinished position of a checked study,
// whether or not the rules lead there. An error ends the list.
func (s *Study) Policy() iter.Seq2[Choice, error] {
	return func(yield func(Choice, error) bool) {
		if s.solution == nil {
			return
		}
		for at, err := range s.solution.Islands() {
			if err != nil {
				yield(Choice{}, err)
				return
			}
			if at.Verdict.Over {
				continue
			}
			boards := []dst.Board{at.Board}
			if s.Classes {
				boards = at.Images()
			}
			for _, board := range boards {
				choice, _, err := choiceAt(s.solution, s.choose, adapter.Position{Board: board, Mover: at.Mover})
				if !yield(choice, err) || err != nil {
					return
				}
			}
		}
	}
}

// choiceAt asks a strategy about one position, and gives the legal moves as well.
func choiceAt(s *solution, choose chooser, p adapter.Position) (c Choice, legal moves, err error) {
	if c.Island, err = s.At(p.Board, p.Mover); err != nil {
		return c, nil, err
	}
	if legal, err = c.Island.Moves(); err == nil {
		c.Rule, c.Moves, err = choose(c.Island, legal)
	}
	return c, legal, err
}
