package gofile

// A game is any type of the file whose methods have the signatures of games.Game. They are compared one by one, and
// not with types.Implements, so that the error can say what is wrong with each. Every declaration is looked at once.

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/crab/crab/internal/gobuild/toolchain"
)

// game is a type with the three methods.
type game struct {
	name string
	// maker is the function or variable that gives its defaults, if there is one.
	maker types.Object
}

// findGames lists a package's games. If it has none, the error says what the
// nearest type lacks.
func findGames(fset *token.FileSet, pkg *types.Package, file string) ([]game, error) {
	var objects []types.Object
	for _, name := range pkg.Scope().Names() {
		objects = append(objects, pkg.Scope().Lookup(name))
	}
	slices.SortFunc(objects, func(a, b types.Object) int { return cmp.Compare(a.Pos(), b.Pos()) })
	var found []types.Object
	nearest := fmt.Errorf("%s declares no game, which is a type with the methods Start, Moves and Result; "+
		`"crab new NAME" writes one to start from`, file)
	maxMethods := 0
	for _, object := range objects {
		named, ok := types.Unalias(object.Type()).(*types.Named)
		if _, isType := object.(*types.TypeName); !isType || !ok || types.IsInterface(named) {
			continue
		}
		methods, flaws := examine(pkg, named)
		if len(flaws) == 0 && named.TypeParams().Len() > named.TypeArgs().Len() {
			flaws = []string{"it has type parameters; give them, as in: type Mine = " + object.Name() + "[int]"}
		}
		isSame := func(other types.Object) bool { return types.Identical(other.Type(), named) }
		switch {
		case len(flaws) > 0 && methods > maxMethods:
			maxMethods = methods
			line := fset.Position(object.Pos()).Line
			list := strings.Join(flaws, "\n  ")
			nearest = fmt.Errorf("%s:%d: %s is not a game:\n  %s", file, line, object.Name(), list)
		case len(flaws) == 0 && !slices.ContainsFunc(found, isSame):
			found = append(found, object)
		}
	}
	if len(found) == 0 {
		return nil, nearest
	}
	games := make([]game, len(found))
	for i, object := range found {
		games[i] = game{object.Name(), findMaker(objects, object, len(found) == 1)}
	}
	return games, nil
}

// examine counts how many of the three methods a type has at all, and says what is wrong with them.
func examine(pkg *types.Package, named *types.Named) (methods int, flaws []string) {
	set := types.NewMethodSet(types.NewPointer(named))
	signatureOf := func(name string) *types.Signature {
		if method := set.Lookup(pkg, name); method != nil {
			return method.Type().(*types.Signature)
		}
		return nil
	}
	var board types.Type
	boardName := "B"
	if start := signatureOf("Start"); start != nil && start.Results().Len() > 0 {
		board = start.Results().At(0).Type()
		boardName = typeString(pkg, board)
		if !types.Comparable(board) {
			flaws = append(flaws, "its board, "+boardName+", cannot be compared with ==; "+
				"use arrays or strings in the place of slices and maps")
		}
	}
	for _, want := range gameMethods {
		wanted := want.name + strings.ReplaceAll(want.signature, "B", boardName)
		method, lower := signatureOf(want.name), strings.ToLower(want.name)
		switch {
		case method == nil && signatureOf(lower) == nil:
			flaws = append(flaws, "it lacks the method "+wanted)
			continue
		case method == nil:
			flaws = append(flaws, "its method "+lower+" must be named "+want.name)
		case !fits(want.name, method, board):
			has := want.name + strings.TrimPrefix(typeString(pkg, method), "func")
			flaws = append(flaws, "it has "+has+", which must be "+wanted)
		}
		methods++
	}
	return methods, flaws
}

// gameMethods are those of games.Game, with B for the board.
var gameMethods = []struct{ name, signature string }{
	{"Start", "() B"},
	{"Moves", "(B, games.Player, []B) []B"},
	{"Result", "(B, games.Player) games.Result"},
}

// fits reports whether one of the three methods has the signature of games.Game. The board is nil if it is unknown.
func fits(name string, method *types.Signature, board types.Type) bool {
	in, out := method.Params(), method.Results()
	if method.Variadic() || out.Len() != 1 {
		return false
	}
	if name == "Start" {
		return in.Len() == 0
	}
	if in.Len() < 2 || !isFromGames(in.At(1), "Player") || board != nil && !types.Identical(in.At(0).Type(), board) {
		return false
	}
	if name == "Result" {
		return in.Len() == 2 && isFromGames(out.At(0), "Result")
	}
	boards := types.NewSlice(in.At(0).Type())
	return in.Len() == 3 && types.Identical(in.At(2).Type(), boards) && types.Identical(out.At(0).Type(), boards)
}

// isFromGames reports whether a parameter has the type of this name in package games.
func isFromGames(param *types.Var, name string) bool {
	return types.Unalias(param.Type()).String() == toolchain.Module+"/games."+name
}

// typeString writes a type as the package would.
func typeString(pkg *types.Package, t types.Type) string {
	return types.TypeString(t, func(other *types.Package) string {
		if other == pkg {
			return ""
		}
		return other.Name()
	})
}
