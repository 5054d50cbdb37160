package catalog

import (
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
	"github.com/crab/crab/games/pirates"
)

var mapReaders = map[string]func(io.Reader) (pirates.Map, error){
	".dot": pirates.ReadDOT,
	".gv":  pirates.ReadDOT,
}

func looksLikeFile(spec string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(spec, filepath.VolumeName(spec)), ":")
	if strings.ContainsAny(name, `./\`) {
		return true
	}
	info, err := os.Stat(spec)
	return err == nil && !info.IsDir()
}

func openFile(_ context.Context, path string) (game *analysis.Game, err error) {
	defer func() {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
	}()
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	read := mapReaders[strings.ToLower(filepath.Ext(path))]
	if read == nil {
		return nil, fmt.Errorf("a game's file must end in one of %s", strings.Join(slices.Sorted(maps.Keys(mapReaders)), ", "))
	}
	m, err := read(file)
	if err != nil {
		return nil, err
	}
	if m.Title == "" {
		m.Title = filepath.Base(path)
	}
	onMap, err := pirates.New(m)
	if err != nil {
		return nil, err
	}
	if game, err = analysis.Of(path, onMap); err != nil {
		return nil, err
	}
	game.Warnings = m.Warnings
	return game, nil
}
