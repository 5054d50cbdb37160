package catalog

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/dst/store"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/internal/textfile"
)

var mapReaders = map[string]func(io.Reader) (pirates.Map, error){
	".dot": pirates.ReadDOT,
	".gv":  pirates.ReadDOT,
	".efg": pirates.ReadEFG,
	".csv": pirates.Read,
	".tsv": pirates.Read,
	".txt": pirates.Read,
}

// standardInput is the name of a map that is piped in.
const standardInput = "-"

func looksLikeFile(spec string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(spec, filepath.VolumeName(spec)), ":")
	if spec == standardInput || strings.ContainsAny(name, `./\`) {
		return true
	}
	info, err := os.Stat(spec)
	return err == nil && !info.IsDir()
}

func openFile(ctx context.Context, path string) (game *analysis.Game, err error) {
	defer func() {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
	}()
	if path == standardInput {
		return readStandardInput(ctx)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readGame(path, file)
}

// readStandardInput stops waiting once ctx ends, since the input may never come.
func readStandardInput(ctx context.Context) (*analysis.Game, error) {
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = textfile.Read(os.Stdin)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case err := <-done:
		if err != nil {
			return nil, err
		}
		return readGame(standardInput, strings.NewReader(text))
	}
}

// openTable makes the game that a stored table names or holds. It reads no other file.
func (c Catalog) openTable(path string) (game *analysis.Game, err error) {
	table, err := store.OpenFile(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s: %w", path, cause.Err)
	} else if err != nil {
		return nil, err
	}
	origin := table.Origin
	switch entry, options, known := c.find(origin.Name); {
	case origin.Source != nil && isGoFile(origin.Name):
		game, err = c.openStoredSource(origin)
	case origin.Source != nil:
		game, err = readGame(origin.Name, bytes.NewReader(origin.Source))
	case known:
		game, err = entry.open(options)
	default:
		err = fmt.Errorf("it is the table of a game that this program lacks (%q); open it in Go, with store.Open and that game", origin.Name)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), table.Close())
	}
	game.Name, game.Warnings = origin.Name, nil
	game.UseTable(table)
	return game, nil
}

func readGame(path string, file io.Reader) (game *analysis.Game, err error) {
	read, title := mapReaders[strings.ToLower(filepath.Ext(path))], filepath.Base(path)
	if path == standardInput {
		read, title = pirates.Read, "Standard input"
	}
	if read == nil {
		return nil, fmt.Errorf("a game's file must end in one of %s or .crab", strings.Join(slices.Sorted(maps.Keys(mapReaders)), ", "))
	}
	text, err := textfile.Read(file)
	if err != nil {
		return nil, err
	}
	m, err := read(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	if m.Title == "" {
		m.Title = title
	}
	onMap, err := pirates.New(m)
	if err != nil {
		return nil, err
	}
	if game, err = analysis.Of(path, onMap); err != nil {
		return nil, err
	}
	game.Warnings, game.Source = append(m.Warnings, onMap.Warnings()...), []byte(text)
	return game, nil
}
