package adapter

import (
	"slices"
	"strings"
	"sync"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/places"
)

func bindPictures[B comparable](g *Game, optional *Optional[B]) {
	if picturer := optional.Picturer; picturer != nil {
		g.picture = func(board Board) games.Picture { return picturer.Picture(board.(B)) }
	}
	if clicker := optional.Clicker; clicker != nil {
		g.clicks = func(from, to Position) [][]string {
			return clicker.Clicks(from.Board.(B), from.Mover, to.Board.(B))
		}
	}
}

// Picture draws the position's board, if the game can.
func (g *Game) Picture(p Position) (games.Picture, bool) {
	if g.picture == nil {
		return games.Picture{}, false
	}
	defer guardAt("Picture", p)
	if picture := g.picture(p.Board); !places.IsEmpty(picture) {
		return picture, true
	}
	return games.Picture{}, false
}

// MoveView is the names and the clicks of the moves from one position. It works nothing out
// until it is asked, and makes each name and each picture at most once.
type MoveView struct {
	game *Game
	from Position
	next []Position

	naming, displaying, comparing sync.Once
	names, displayNames           []string
	before                        places.Before
	changes                       []places.Move
}

// View takes the positions after the moves, with no repeats.
func (g *Game) View(from Position, next []Position) *MoveView {
	return &MoveView{game: g, from: from, next: next}
}

// compare tells what each move changes in the picture.
func (v *MoveView) compare() {
	v.changes = make([]places.Move, len(v.next))
	picture, ok := v.game.Picture(v.from)
	if !ok {
		return
	}
	v.before = places.From(picture)
	for i, to := range v.next {
		after, _ := v.game.Picture(to)
		v.changes[i] = v.before.MoveTo(after)
	}
}

// Clicks lists the ways to make one of the moves with the mouse. They are the game's, or else
// guessed from its pictures. A guess may find none, or the same as for another move.
func (v *MoveView) Clicks(move int) [][]string {
	if v.game.clicks == nil {
		v.comparing.Do(v.compare)
		return v.changes[move].Clicks()
	}
	defer guardAt("Clicks", v.from)
	return v.game.clicks(v.from, v.next[move])
}

// Names is [Game.MoveNames].
func (v *MoveView) Names() []string {
	v.naming.Do(func() { v.names = v.game.MoveNames(v.from, v.next) })
	return v.names
}

// DisplayNames is the names that people read. Where a game has no names of
// its own they come from its picture. Either kind can be typed back.
func (v *MoveView) DisplayNames() []string {
	if v.game.moveName != nil || v.game.picture == nil {
		return v.Names()
	}
	v.displaying.Do(func() { v.displayNames = v.namesFromPictures() })
	return v.displayNames
}

func (v *MoveView) namesFromPictures() []string {
	names := v.Names()
	v.comparing.Do(v.compare)
	taken := make(map[string]bool, 2*len(names))
	for _, name := range names {
		taken[name] = true
	}
	shown := slices.Clone(names)
	for i, name := range v.before.MoveNames(v.changes) {
		to := v.next[i]
		if to.Board == v.from.Board && to.Mover != v.from.Mover {
			name = "pass"
		}
		const longest = 60
		isReadable := name != "" && len(name) <= max(len(names[i]), longest)
		if isReadable && !taken[name] && !v.game.parsesAsAnother(v.from, to, name) {
			shown[i], taken[name] = name, true
		}
	}
	return shown
}

// parsesAsAnother reports a name that the game's own parser reads as a different move.
func (g *Game) parsesAsAnother(from, to Position, name string) bool {
	if g.parseMove == nil {
		return false
	}
	board, err := g.parseMoveWithGame(from, name)
	return err == nil && board != to.Board
}

// spelt finds the only move that the word spells by its clicks, as "A2-A1" or "a1b2" do, or gives -1.
func (v *MoveView) spelt(word string) int {
	if v.game.clicks == nil && v.game.moveName != nil { // the game's names may count its cells in another way
		return -1
	}
	found := -1
	isSpelt := func(way []string) bool {
		return slices.ContainsFunc([]string{"-", "x", ""}, func(joint string) bool {
			return strings.EqualFold(strings.Join(way, joint), word)
		})
	}
	for i := range v.next {
		if !slices.ContainsFunc(v.Clicks(i), isSpelt) {
			continue
		}
		if found >= 0 {
			return -1
		}
		found = i
	}
	return found
}
