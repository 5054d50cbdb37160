package work

// A job names a game of a Go file as "four.go@DIGEST:cols=4". Only the digest tells which
// source is meant. The file's name is there for people, and has no folder.

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/catalog"
	"github.com/crab/crab/internal/base/words"
)

// SourceName stands for the source of a Go file, wherever that lies.
type SourceName struct{ File, Digest string }

// NewSourceName names the source of the file at a path.
func NewSourceName(path, digest string) SourceName {
	return SourceName{words.Visible(filepath.Base(path)), digest}
}

func (n SourceName) String() string { return n.File + "@" + n.Digest }

var sourceNamePattern = regexp.MustCompile(`(?is)^(.*?\.go)@([0-9a-f]{16})(:.*)?$`)

// CutSourceName parts a spec that begins with a [SourceName] from the rest, which is empty or begins with a colon.
func CutSourceName(spec string) (name SourceName, rest string, ok bool) {
	match := sourceNamePattern.FindStringSubmatch(spec)
	if match == nil {
		return SourceName{}, "", false
	}
	return SourceName{match[1], match[2]}, match[3], true
}

// OpenNamed opens a game of the catalogue, and never a file: a worker has none of the client's.
func OpenNamed(ctx context.Context, games catalog.Catalog, spec string) (*analysis.Game, error) {
	if source, _, ok := CutSourceName(spec); ok {
		entry, err := source.find(games)
		if err != nil {
			return nil, err
		}
		return catalog.Catalog{entry}.Open(ctx, spec)
	}
	if Has(games, spec) {
		return games.Open(ctx, spec)
	}
	name, _, _ := strings.Cut(spec, ":")
	if strings.ContainsAny(name, `./\`) {
		return nil, fmt.Errorf("%s is a file, and the only files that a cluster solves are Go files", name)
	}
	var names []string
	for _, entry := range games {
		names = append(names, entry.Name)
	}
	return nil, fmt.Errorf("there is no game %q; name a Go file, or one of %s", name, strings.Join(names, ", "))
}

// Has reports whether a spec names a game of the catalogue.
func Has(games catalog.Catalog, spec string) bool {
	name, _, _ := strings.Cut(strings.TrimSpace(spec), ":")
	return slices.ContainsFunc(games, func(entry catalog.Entry) bool {
		// The catalogue takes any looser match for the path of a file.
		return len(entry.Name) == len(name) && strings.EqualFold(entry.Name, name)
	})
}

// find gives the entry of this source under this name, whatever the worker's file is called.
func (n SourceName) find(games catalog.Catalog) (catalog.Entry, error) {
	hasNamesake := false
	for _, entry := range games {
		own, _, ok := CutSourceName(entry.Name)
		if ok && own.Digest == n.Digest {
			entry.Name = n.String()
			return entry, nil
		}
		hasNamesake = hasNamesake || ok && own.File == n.File
	}
	if hasNamesake {
		return catalog.Entry{}, fmt.Errorf("its %s differs from the client's, or a package that it imports does; "+
			"give both the same source, and start the worker again", n.File)
	}
	return catalog.Entry{}, fmt.Errorf("it was not given %s; copy the file to its machine, "+
		"and start it with: crab-cluster worker --game %[1]s", n.File)
}
