package catalog

import (
	"context"
	"fmt"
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

func openMap(ctx context.Context, path string) (game *analysis.Game, err error) {
	read := textfile.ReadFile
	if path == standardInput {
		read = readStandardInput
	}
	text, err := read(ctx, path)
	if err == nil {
		game, err = mapGame(ctx, path, text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return game, nil
}

// readStandardInput stops waiting once ctx ends, since the input may never come.
func readStandardInput(ctx context.Context, _ string) (string, error) {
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
