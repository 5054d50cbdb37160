package cluster

// A running program cannot load a Go file. So a command that is given one compiles a crab-cluster that has
// it, and hands over to that. Each machine compiles its own copy: a job holds only a [work.SourceName].

import (
	"context"
	"embed"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/catalog"
	"github.com/crab/crab/cluster/internal/work"
	"github.com/crab/crab/internal/gobuild/gofile"
	"github.com/crab/crab/internal/gobuild/gospec"
	"github.com/crab/crab/internal/gobuild/toolchain"
)

// gameList holds the games of this program.
type gameList struct {
	// yours are those that a user's program gave to Main. games has them, and then the built-in ones.
	games, yours catalog.Catalog
	// compiled has an entry for each Go file that this program was compiled for.
	compiled catalog.Catalog
}

// addGames takes the arguments of Main.
func (l *gameList) addGames(entries []catalog.Entry) {
	for _, entry := range entries {
		if _, _, ok := work.CutSourceName(entry.Name); ok {
			l.compiled = append(l.compiled, entry)
		} else {
			l.yours = append(l.yours, entry.Checked())
		}
	}
	l.games = slices.Concat(l.yours, catalog.Builtin())
}

// entriesOf finds what was compiled from a file's source. There are several if copies import different packages.
func (l *gameList) entriesOf(file gofile.File) (entries catalog.Catalog) {
	for _, entry := range l.compiled {
		if (catalog.Catalog{entry}).Compiled(entry.Name, file.Source) {
			entries = append(entries, entry)
		}
	}
	return entries
}

func (l *gameList) lacks(file gofile.File) bool { return len(l.entriesOf(file)) == 0 }

// handOver has a crab-cluster with the files run this command line. It returns only if that fails.
func (a *app) handOver(ctx context.Context, files ...gofile.File) error {
	command := gofile.Command{
		Name: "crab-cluster", Package: toolchain.Module + "/cluster", Modules: []embed.FS{source},
		EntryName: func(path, digest string) string { return work.NewSourceName(path, digest).String() },
	}
	return command.HandOver(ctx, files, os.Args[1:], a.status.Clear)
}

// open makes the client's game, and gives the spec by which the workers know it.
func (a *app) open(ctx context.Context, spec string) (game *analysis.Game, named string, err error) {
	path, isGo := gospec.Path(spec)
	if !isGo || work.Has(a.games, spec) {
		game, err = work.OpenNamed(ctx, a.games, spec)
		return game, spec, err
	}
	file, err := gofile.Read(path)
	if err != nil {
		return nil, "", err
	}
	if a.lacks(file) {
		return nil, "", a.handOver(ctx, file)
	}
	entry := a.entriesOf(file)[0]
	compiledAs, _, _ := work.CutSourceName(entry.Name)
	named = work.NewSourceName(path, compiledAs.Digest).String() + strings.TrimPrefix(spec, path)
	entry.Name = path // the table and the messages have it as it was typed
	game, err = catalog.Catalog{entry}.Open(ctx, spec)
	return game, named, err
}

// served lists the games of a worker that is given these Go files.
func (a *app) served(ctx context.Context, paths []string) (catalog.Catalog, error) {
	files, err := readGameFiles(paths)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(files, a.lacks) {
		if len(a.yours) > 0 { // the other program would lack them
			return nil, fmt.Errorf("%s is this program's own game, and %s needs a program of its own, "+
				"so one worker cannot serve both; add the file's game to this program with catalog.Define, "+
				"or serve it with crab-cluster itself", a.yours[0].Name, paths[0])
		}
		a.log("compiling " + strings.Join(paths, ", ") + "; the first time can take minutes")
		return nil, a.handOver(ctx, files...)
	}
	games := slices.Clone(a.games)
	for _, file := range files {
		for _, entry := range a.entriesOf(file) {
			a.log(fmt.Sprintf("%s is served as %s", file.Name, entry.Name))
			games = append(games, entry)
		}
	}
	return games, nil
}

// readGameFiles reads the values of --game.
func readGameFiles(paths []string) (files []gofile.File, err error) {
	for _, value := range paths {
		path, isGo := gospec.Path(value)
		if !isGo {
			return nil, fmt.Errorf("--game takes a Go file, and is %q; the built-in games are always served", value)
		}
		if path != value {
			return nil, fmt.Errorf("--game takes the file alone, as in --game %s; its options go to solve", path)
		}
		file, err := gofile.Read(path)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}
