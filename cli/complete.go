package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/reports"
)

// The directives of an answer that is no file: a word, or the beginning of one.
const (
	wholeWord = cobra.ShellCompDirectiveNoFileComp
	openWord  = wholeWord | cobra.ShellCompDirectiveNoSpace
)

// flagCompleters is by name, since a name means the same in every command. A
// choice needs no line here.
var flagCompleters = map[string]cobra.CompletionFunc{
	"output":    cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
	"font":      completeFile("ttf", "otf", "ttc"),
	"template":  completeFolder,
	"prefix":    completeFolder,
	"solver":    completeWord(provers...),
	"batch":     cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
	"solvers":   completeList(crosscheck.Names()...),
	"trace":     completeList(crosscheck.Names()...),
	"sections":  completeList(reports.Sections()...),
	"label":     completeList("G", "P", "T"),
	"sort":      completeWord(sortKeys...),
	"direction": completeWord(directions...),
}

func completeFlags(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		complete := flagCompleters[flag.Name]
		if c, ok := flag.Value.(*choice); ok {
			complete = completeWord(c.words...)
		} else if complete == nil {
			complete = cobra.NoFileCompletions
		}
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete) // the flag exists, and is visited once
	})
	for _, child := range cmd.Commands() {
		completeFlags(child)
	}
}

// byPlace completes each argument in its own way, and none after those.
func byPlace(completers ...cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) >= len(completers) {
			return nil, wholeWord
		}
		return completers[len(args)](cmd, args, typed)
	}
}

func startingWith(typed string, words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !strings.HasPrefix(word, typed) })
}

func completeWord(words ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return startingWith(typed, words), wholeWord
	}
}

// completeList is completeWord for words that are joined by commas.
func completeList(words ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) (lists []string, _ cobra.ShellCompDirective) {
		head := typed[:strings.LastIndex(typed, ",")+1]
		for _, word := range words {
			if !slices.Contains(strings.Split(head, ","), word) {
				lists = append(lists, head+word)
			}
		}
		return startingWith(typed, lists), openWord
	}
}

func completeFile(extensions ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
}

var completeFolder = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)

func completeCommand(cmd *cobra.Command, args []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	if parent, rest, err := cmd.Root().Find(args); err == nil && len(rest) == 0 {
		for _, child := range parent.Commands() {
			if child.IsAvailableCommand() {
				names = append(names, cobra.CompletionWithDesc(child.Name(), child.Short))
			}
		}
	}
	return startingWith(typed, names), wholeWord
}

var gameExtensions = []string{"crab", "go", "dot", "gv", "efg", "csv", "tsv", "txt"}

// completeGame offers names and files, and after a colon the game's options.
// It compiles nothing, so a Go file has none.
func (a *app) completeGame(_ *cobra.Command, _ []string, typed string) (words []string, _ cobra.ShellCompDirective) {
	if entry, ok := entryOf(a.games, typed); ok && strings.Contains(typed, ":") {
		return completeOption(entry, typed), openWord
	}
	for _, entry := range a.games {
		if strings.HasPrefix(entry.Name, typed) && !slices.Contains(words, entry.Name) {
			words = append(words, entry.Name)
		}
	}
	if len(words) == 0 { // the shell knows best how to write a path
		return gameExtensions, cobra.ShellCompDirectiveFilterFileExt
	}
	files, _ := os.ReadDir(".")
	for _, file := range files {
		switch name := file.Name(); {
		case !strings.HasPrefix(name, typed) || strings.HasPrefix(name, "."):
		case file.IsDir():
			words = append(words, name+"/")
		case slices.Contains(gameExtensions, strings.ToLower(strings.TrimPrefix(filepath.Ext(name), "."))):
			words = append(words, name)
		}
	}
	return words, openWord
}

// completeOption offers the options that spec does not have yet.
func completeOption(entry catalog.Entry, spec string) (words []string) {
	head := spec[:strings.LastIndexAny(spec, ":,")+1]
	given := strings.FieldsFunc(head[len(entry.Name):], func(r rune) bool { return strings.ContainsRune(":,=", r) })
	for _, option := range entry.Options() {
		if slices.Contains(given, option.Name) {
			continue
		}
		help := option.Help
		if strings.Contains(head, ",") { // cobra's script for bash drops a word that has both a comma and a help
			help = ""
		}
		setting := head + option.Name + "="
		values := []string{""}
		isSwitch := option.Default == "false" || option.Default == "true"
		if isSwitch && strings.HasPrefix(spec, setting) {
			values = []string{"true", "false"}
		}
		for _, value := range values {
			if word := setting + value; strings.HasPrefix(word, spec) {
				words = append(words, strings.TrimSuffix(cobra.CompletionWithDesc(word, help), "\t"))
			}
		}
	}
	return words
}

// entryOf finds the entry whose name stands before the options of spec.
func entryOf(games catalog.Catalog, spec string) (catalog.Entry, bool) {
	name, _, _ := strings.Cut(spec, ":")
	for _, entry := range games {
		if strings.EqualFold(entry.Name, strings.TrimSpace(name)) {
			return entry, true
		}
	}
	return catalog.Entry{}, false
}
