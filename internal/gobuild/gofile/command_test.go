package gofile

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const gameWithRules = `package mine

import "example.invalid/rules"
import "github.com/crab/crab/games"

type Game struct{}

func (Game) Start() int { return rules.Start }
func (Game) Moves(int, games.Player, []int) []int { return nil }
func (Game) Result(int, games.Player) games.Result { return games.Ongoing }
`

// digestOf saves a game with the package that it imports, and stops its build once it has a digest.
func digestOf(t *testing.T, name, game, rules string) (digest string) {
	dir := t.TempDir()
	for name, text := range map[string]string{name: game, "rules/rules.go": rules,
		"rules/go.mod": "module example.invalid/rules\n"} {
		path := filepath.Join(dir, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
		if err != nil {
			t.Fatal(err)
		}
	}
	file, err := Read(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	command := Command{EntryName: func(path, found string) string {
		digest = found
		stop()
		return path
	}}
	if _, err := command.build(ctx, []File{file}); digest == "" {
		t.Fatal(err)
	}
	return digest
}

func TestTheDigestIsOfTheSourceAndOfWhatItImports(t *testing.T) {
	const rules = "package rules\n\nconst Start = 1\n"
	onWindows := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", " \r\n") + "\r\n" }
	first := digestOf(t, "mine.go", gameWithRules, rules)
	if digestOf(t, "copy.go", onWindows(gameWithRules), onWindows(rules)) != first {
		t.Error("a copy has another digest")
	}
	if digestOf(t, "mine.go", gameWithRules+"// edited\n", rules) == first {
		t.Error("an edited file has the same digest")
	}
	if digestOf(t, "mine.go", gameWithRules, strings.Replace(rules, "1", "2", 1)) == first {
		t.Error("a file whose import was edited has the same digest")
	}
}
