// Package catalog finds a game from the text that names it: a name with
// options, such as "mnk:cols=4,rows=3,k=3", or a file.
package catalog

import (
	"context"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/play"
)

// Catalog is a list of games. Of two with one name, the first is found.
type Catalog []Entry

// Entry is a game that can be made from its options.
type Entry struct {
	Name string
	// defaults is a struct whose exported fields are the options.
	defaults reflect.Value
	build    func(options reflect.Value) (*analysis.Game, error)
}

// Define makes an entry from a constructor. The exported fields of the struct O
// are its options, in lower case; a `help` tag describes one, and a `min` tag
// lowers its least value from 1. If the game has a method Options() O, that
// gives the defaults to show.
func Define[B comparable, G games.Game[B], O any](name string, construct func(O) (G, error)) Entry {
	var defaults O
	if game, err := construct(defaults); err == nil {
		if filled, ok := games.Game[B](game).(interface{ Options() O }); ok {
			defaults = filled.Options()
		}
	}
	return Entry{name, reflect.ValueOf(defaults), func(options reflect.Value) (*analysis.Game, error) {
		game, err := construct(options.Interface().(O))
		if err != nil {
			return nil, err
		}
		return analysis.Of[B](name, game)
	}}
}

// Open is [Catalog.Open] for the built-in games.
func Open(ctx context.Context, spec string) (*analysis.Game, error) { return Builtin().Open(ctx, spec) }

// Open makes the game that spec names.
func (c Catalog) Open(ctx context.Context, spec string) (game *analysis.Game, err error) {
	defer play.Catch(&err)
	if entry, options, ok := c.find(spec); ok {
		if game, err = entry.open(options); err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name, err)
		}
	} else if !looksLikeFile(spec) {
		return nil, c.unknown(spec)
	} else if strings.EqualFold(filepath.Ext(spec), ".crab") {
		return c.openTable(spec)
	} else if game, err = openFile(ctx, spec); err != nil {
		return nil, err
	}
	game.Name = spec
	return game, nil
}

func (c Catalog) find(spec string) (_ Entry, options string, ok bool) {
	for _, entry := range c {
		// An entry's own name may hold a colon, if it is a path.
		for _, text := range []string{spec, strings.TrimSpace(spec)} {
			n := min(len(entry.Name), len(text))
			if strings.EqualFold(text[:n], entry.Name) && (n == len(text) || text[n] == ':') {
				return entry, text[min(n+1, len(text)):], true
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
	if i := slices.IndexFunc(names, func(n string) bool { return len(plain) > 2 && strings.HasPrefix(n, plain) }); i >= 0 {
		hint = fmt.Sprintf(" (did you mean %s?)", names[i])
	}
	return fmt.Errorf("there is no game %q%s; name a file, or one of %s", name, hint, strings.Join(names, ", "))
}

func (e Entry) open(text string) (*analysis.Game, error) {
	settings, err := e.parse(text)
	if err != nil {
		return nil, err
	}
	options := reflect.New(e.defaults.Type()).Elem()
	options.Set(e.defaults)
	for _, s := range settings {
		if err := s.apply(options); err != nil {
			return nil, err
		}
	}
	return e.build(options)
}
