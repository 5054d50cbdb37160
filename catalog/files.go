package catalog

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/games/pirates"
	"github.com/crab/crab/internal/input/textfile"
)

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
	text, err := textfile.Read(ctx, file)
	if err != nil {
		return nil, err
	}
	return mapGame(ctx, path, text)
}

// readStandardInput stops waiting once ctx ends, since the input may never come.
func readStandardInput(ctx context.Context) (*analysis.Game, error) {
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = textfile.Read(ctx, os.Stdin)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case err := <-done:
		if err != nil {
			return nil, err
		}
		return mapGame(ctx, standardInput, text)
	}
}

func mapGame(ctx context.Context, path, text string) (*analysis.Game, error) {
	onMap, err := pirates.Parse(ctx, path, text)
	if err != nil {
		return nil, err
	}
	game, err := analysis.Of(path, onMap)
	if err != nil {
		return nil, err
	}
	game.Warnings, game.Source = onMap.Warnings(), []byte(text)
	return game, nil
}
