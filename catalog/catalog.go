// Package catalog finds a game from the text that names it: a name with
// options, such as "mnk:cols=4,rows=3,k=3", or a file.
package catalog

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// Catalog is a list of games. Of two with one name, the first is found.
type Catalog []Entry

// Open is [Catalog.Open] for the built-in games.
func Open(ctx context.Context, spec string) (*analysis.Game, error) { return Builtin().Open(ctx, spec) }

// Open makes the game that spec names.
func (c Catalog) Open(ctx context.Context, spec string) (game *analysis.Game, err error) {
	defer adapter.Catch(&err)
	entry, options, isEntry := c.find(spec)
	switch {
	case isEntry:
		game, err = entry.open(options)
		if err != nil {
			err = fmt.Errorf("%s: %w", entry.Name, err)
		}
	case isGoFile(spec):
		err = fmt.Errorf("%s: %w", spec, errNotCompiled)
	case !looksLikeFile(spec):
		err = c.unknown(spec)
	case strings.EqualFold(filepath.Ext(spec), ".crab"):
		return c.openTable(ctx, spec)
	default:
		game, err = openMap(ctx, spec)
	}
	if err != nil {
		return nil, err
	}
	game.Name = spec
	return game, nil
}

// Solve opens a built-in game, a map or a stored table, and solves it.
// A notebook shows the game's warnings; a program that wants them calls [Open].
func Solve(ctx context.Context, spec string, opts ...dst.Option) (*analysis.Analysis, error) {
	game, err := Open(ctx, spec)
	if err != nil {
		return nil, err
	}
	for _, warning := range game.Warnings {
		progress.Warn(spec + ": " + warning)
	}
	return game.Solve(ctx, opts...)
}

// find gives the entry that a spec begins with, and the text of its options.
func (c Catalog) find(spec string) (_ Entry, options string, ok bool) {
	for _, entry := range c {
		// An entry's own name may hold a colon, if it is a path.
		for _, text := range []string{spec, strings.TrimSpace(spec)} {
			n := min(len(entry.Name), len(text))
			same := text[:n] == entry.Name || entry.source == "" && strings.EqualFold(text[:n], entry.Name)
			if same && (n == len(text) || text[n] == ':') {
				options = text[min(n+1, len(text)):]
				return entry.pick(options), options, true
			}
		}
	}
	return Entry{}, "", false
}

func (c Catalog) unknown(spec string) error {
	name, _, _ := strings.Cut(spec, ":")
	var names []string
	for _, entry := range c {
		names = append(names, entry.Name)
	}
	hint := ""
	plain := strings.NewReplacer("-", "", "_", "", " ", "", "four", "4").Replace(strings.ToLower(name))
	i := slices.IndexFunc(names, func(n string) bool { return strings.HasPrefix(n, plain) })
	if i >= 0 && len(plain) > 2 {
		hint = fmt.Sprintf(" (did you mean %s?)", names[i])
	}
	return fmt.Errorf("there is no game %q%s; name a file, or one of %s", name, hint, strings.Join(names, ", "))
}
