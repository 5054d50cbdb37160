// Package catalog finds a game from the text that names it: a name with
// options, such as "mnk:cols=4,rows=3,k=3", or a file.
package catalog

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/catalog/internal/audit"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/gamekit/uncalled"
)

// Catalog is a list of games. Of two with one name, the first is found.
type Catalog []Entry

// Entry is a game that can be made from its options.
type Entry struct {
	Name string
	// begin makes the options anew, as a struct with the defaults in its
	// exported fields, and gives the way from them to the game.
	begin func() (reflect.Value, builder, error)
	// zeroIsDefault says that the constructor takes 0 for "as usual".
	zeroIsDefault bool
	checked       bool
	// stored is set while the game of a table is opened, which was checked when it was solved.
	stored bool

	// The rest is for Go files. One with several games lists them in declared.
	source, typeName string
	hasRivals        bool
	declared         []Entry
}

// builder makes the game of an entry. One that is checked has its solves audited too.
type builder func(Entry) (*analysis.Game, error)

// Define makes an entry from a constructor. The exported fields of the struct O
// are its options, in lower case; a `help` tag describes one, a `default` tag
// gives its default, and a `min` tag lowers its least value from 1. If the game
// has a method Options() O, that gives the defaults to show.
func Define[B comparable, G games.Game[B], O any](name string, construct func(O) (G, error)) Entry {
	defaults := sync.OnceValue(func() (defaults O) {
		defer func() { _ = recover() }() // a constructor need not cope with zeros
		if game, err := construct(defaults); err == nil {
			if filled, ok := games.Game[B](game).(interface{ Options() O }); ok {
				defaults = filled.Options()
			}
		}
		return defaults
	})
	return Entry{Name: name, zeroIsDefault: true, begin: func() (reflect.Value, builder, error) {
		options := defaults()
		return reflect.ValueOf(&options).Elem(), func(e Entry) (*analysis.Game, error) {
			game, err := guarded(func() (G, error) { return construct(options) })
			if err != nil {
				return nil, err
			}
			return handle[B](name, game, e)
		}, nil
	}}
}

// DefineFields makes an entry for a game whose own exported fields are its
// options. They are set in what fresh returns, which must be a new game each time.
func DefineFields[B comparable, T any, G interface {
	*T
	games.Game[B]
}](name string, fresh func() (G, error)) Entry {
	return Entry{Name: name, begin: func() (reflect.Value, builder, error) {
		game, err := guarded(fresh)
		if err == nil && game == nil {
			err = errors.New("the game's constructor returned nil")
		}
		if err != nil {
			return reflect.Value{}, nil, err
		}
		build := func(e Entry) (*analysis.Game, error) { return handle[B](name, game, e) }
		return reflect.ValueOf(game).Elem(), build, nil
	}}
}

func guarded[G any](construct func() (G, error)) (_ G, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = adapter.FaultOf(cause, "constructor", "")
		}
	}()
	return construct()
}

func handle[B comparable](name string, rules games.Game[B], e Entry) (*analysis.Game, error) {
	game, err := analysis.Of(name, rules)
	if err != nil || !e.checked || e.stored {
		return game, err
	}
	game.Warnings, err = audit.Game(rules, uncalled.Methods(e.typeName, e.source)...)
	game.Audit = func(ctx context.Context, solved *analysis.Analysis, failure error) error {
		if failure != nil {
			return audit.Locate(ctx, rules, failure)
		}
		return audit.Solution(ctx, rules, solved)
	}
	return game, err
}

// Open is [Catalog.Open] for the built-in games.
func Open(ctx context.Context, spec string) (*analysis.Game, error) { return Builtin().Open(ctx, spec) }

// Open makes the game that spec names.
func (c Catalog) Open(ctx context.Context, spec string) (game *analysis.Game, err error) {
	defer adapter.Catch(&err)
	if entry, options, ok := c.find(spec); ok {
		if game, err = entry.open(options); err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name, err)
		}
	} else if isGoFile(spec) {
		return nil, fmt.Errorf("%s: %w", spec, errNotCompiled)
	} else if !looksLikeFile(spec) {
		return nil, c.unknown(spec)
	} else if strings.EqualFold(filepath.Ext(spec), ".crab") {
		return c.openTable(ctx, spec)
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
	options, build, err := e.defaults()
	if err != nil {
		return nil, err
	}
	for _, s := range settings {
		if err := s.apply(options, e.zeroIsDefault); err != nil {
			return nil, err
		}
	}
	game, err := build(e)
	if err != nil {
		return nil, err
	}
	if e.source != "" {
		game.Source = []byte(e.source)
	}
	return game, nil
}
