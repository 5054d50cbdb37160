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

// inFile names the file once, though the cause may name it too.
func inFile(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

func openMap(ctx context.Context, path string) (game *analysis.Game, err error) {
	text, err := readText(ctx, path)
	if err == nil {
		game, err = mapGame(ctx, path, text)
	}
	if err != nil {
		return nil, inFile(path, err)
	}
	return game, nil
}

func readText(ctx context.Context, path string) (string, error) {
	if path == standardInput {
		return readStandardInput(ctx)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return textfile.Read(ctx, file)
}

// readStandardInput stops waiting once ctx ends, since the input may never come.
func readStandardInput(ctx context.Context) (string, error) {
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = textfile.Read(ctx, os.Stdin)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", context.Cause(ctx)
	case err := <-done:
		return text, err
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
	game.Warnings = onMap.Warnings()
	game.Source = []byte(text)
	return game, nil
}
