package pirates

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
)

// namesShown is how many names a warning lists.
const namesShown = 5

// Warnings tells what on the map is allowed but probably not meant, in one line for each kind.
func (g *Game) Warnings() []string {
	if g.checked {
		return slices.Clone(g.warnings)
	}
	// Only a notebook's interrupt can stop it.
	warnings, _ := g.findWarnings(progress.Start(context.Background(), "", 0))
	return warnings
}

func (g *Game) findWarnings(meter *progress.Meter) (warnings []string, err error) {
	meter.Stage("checking the map", int64(len(g.order)))
	similar, err := g.similarNames(meter)
	if err != nil {
		return nil, err
	}
	var unreached, finished []string
	reached := g.reached()
	for i, at := range g.order {
		if reached[i] == [2]bool{} {
			unreached = append(unreached, at.name)
		}
		if at.result != games.Ongoing && len(at.exits) > 0 {
			finished = append(finished, at.name)
		}
	}
	if len(similar) > 0 {
		warnings = append(warnings,
			"names that differ only in case or spaces are different islands: "+words.List(similar, namesShown))
	}
	if len(finished) > 0 {
		warnings = append(warnings,
			"play ends on an island with a result, so nobody crosses the bridges out of "+quotedList(finished))
	}
	if len(unreached) > 0 {
		from := "any start"
		if len(g.starts) == 1 {
			from = fmt.Sprintf("the start, %q", g.start.Board)
		}
		warnings = append(warnings, fmt.Sprintf("%s cannot be reached from %s: %s",
			words.Count(len(unreached), "island", "islands"), from, quotedList(unreached)))
	}
	return warnings, nil
}

func quotedList(names []string) string {
	for i := range min(len(names), namesShown) {
		names[i] = strconv.Quote(names[i])
	}
	return words.List(names, namesShown)
}

// reached tells for each island, in order, with which movers play can arrive there.
func (g *Game) reached() [][2]bool {
	reached := make([][2]bool, len(g.order))
	var waiting []games.Position[*island]
	visit := func(at *island, mover games.Player) {
		if !reached[at.number][mover] {
			reached[at.number][mover] = true
			waiting = append(waiting, games.Position[*island]{Board: at, Mover: mover})
		}
	}
	for _, start := range g.starts {
		visit(g.islands[start.Board], start.Mover)
	}
	for len(waiting) > 0 {
		p := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		for _, e := range p.Board.exits {
			if p.Board.result == games.Ongoing && e.open.admits(p.Mover) {
				visit(e.to, e.nextMover(p.Mover))
			}
		}
	}
	return reached
}

// similarNames lists the pairs of islands that have one plain name.
func (g *Game) similarNames(meter *progress.Meter) (pairs []string, err error) {
	first := map[string]*island{} // only of names that are not plain already, which are few on most maps
	for i, at := range g.order {
		if err := meter.Tick(int64(i)); err != nil {
			return nil, err
		}
		key := plainName(at.name)
		if key == at.name {
			continue
		}
		other := first[key]
		if other == nil {
			first[key] = at
			other = g.islands[key]
		}
		if other != nil {
			pairs = append(pairs, fmt.Sprintf("%q and %q", other.name, at.name))
		}
	}
	return pairs, nil
}

// plainName is the same for names that a reader would take for one.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(name))
}
