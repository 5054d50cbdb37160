package gofile

import (
	"cmp"
	"errors"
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
func findGames(positions *token.FileSet, pkg *types.Package, file string) ([]game, error) {
	var objects []types.Object
	for _, name := range pkg.Scope().Names() {
		objects = append(objects, pkg.Scope().Lookup(name))
	}
	slices.SortFunc(objects, func(a, b types.Object) int { return cmp.Compare(a.Pos(), b.Pos()) })
	var found []types.Object
	nearest := fmt.Sprintf("%s declares no game, which is a type with the methods Start, Moves and Result; \"crab new NAME\" writes one to start from", file)
	mostMethods := 0
	for _, object := range objects {
		named, ok := types.Unalias(object.Type()).(*types.Named)
		if _, isType := object.(*types.TypeName); !isType || !ok || types.IsInterface(named) {
			continue
		}
		methods, flaws := examine(pkg, named)
		if len(flaws) == 0 && named.TypeParams().Len() > named.TypeArgs().Len() {
			flaws = []string{fmt.Sprintf("it has type parameters; give them, as in: type Mine = %s[int]", object.Name())}
		}
		switch {
		case len(flaws) > 0 && methods > mostMethods:
			mostMethods = methods
			nearest = fmt.Sprintf("%s:%d: %s is not a game:\n  %s", file, positions.Position(object.Pos()).Line, object.Name(), strings.Join(flaws, "\n  "))
		case len(flaws) == 0 && !slices.ContainsFunc(found, func(o types.Object) bool { return types.Identical(o.Type(), named) }):
			found = append(found, object)
		}
	}
	if len(found) == 0 {
		return nil, errors.New(nearest)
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
	board := "B"
	if start := set.Lookup(pkg, "Start"); start != nil && start.Type().(*types.Signature).Results().Len() > 0 {
		t := start.Type().(*types.Signature).Results().At(0).Type()
		if board = spell(pkg, t); !types.Comparable(t) {
			flaws = append(flaws, fmt.Sprintf("its board, %s, cannot be compared with ==; use arrays or strings in the place of slices and maps", board))
		}
	}
	for _, want := range []struct{ name, signature string }{
		{"Start", "() " + board},
		{"Moves", fmt.Sprintf("(%s, games.Player, []%[1]s) []%[1]s", board)},
		{"Result", fmt.Sprintf("(%s, games.Player) games.Result", board)},
	} {
		if method := set.Lookup(pkg, want.name); method != nil {
			if methods++; !fits(want.name, method.Type().(*types.Signature), set.Lookup(pkg, "Start")) {
				flaws = append(flaws, fmt.Sprintf("it has %s%s, which must be %[1]s%[3]s", want.name, strings.TrimPrefix(spell(pkg, method.Type()), "func"), want.signature))
			}
		} else if lower := strings.ToLower(want.name); set.Lookup(pkg, lower) != nil {
			methods++
			flaws = append(flaws, fmt.Sprintf("its method %s must be named %s", lower, want.name))
		} else {
			flaws = append(flaws, "it lacks the method "+want.name+want.signature)
		}
	}
	return methods, flaws
}

// fits reports whether one of the three methods has the signature of games.Game.
func fits(name string, method *types.Signature, start *types.Selection) bool {
	in, out := method.Params(), method.Results()
	if method.Variadic() || out.Len() != 1 {
		return false
	}
	if name == "Start" || in.Len() < 2 {
		return name == "Start" && in.Len() == 0
	}
	board := in.At(0).Type()
	if start != nil {
		if gives := start.Type().(*types.Signature).Results(); gives.Len() > 0 && !types.Identical(gives.At(0).Type(), board) {
			return false
		}
	}
	ours := func(v *types.Var, name string) bool {
		return types.Unalias(v.Type()).String() == toolchain.Module+"/games."+name
	}
	if name == "Result" {
		return in.Len() == 2 && ours(in.At(1), "Player") && ours(out.At(0), "Result")
	}
	boards := types.NewSlice(board)
	return in.Len() == 3 && ours(in.At(1), "Player") && types.Identical(in.At(2).Type(), boards) && types.Identical(out.At(0).Type(), boards)
}

func spell(pkg *types.Package, t types.Type) string {
	return types.TypeString(t, func(other *types.Package) string {
		if other == pkg {
			return ""
		}
		return other.Name()
	})
}

// findMaker prefers a constructor with no parameters, then a variable, then a
// constructor with parameters. Among equals it takes the first.
func findMaker(objects []types.Object, game types.Object, alone bool) types.Object {
	t := game.Type()
	isGame := func(other types.Type) bool {
		return types.Identical(other, t) || types.Identical(other, types.NewPointer(t))
	}
	var variable, withParameters types.Object
	for _, object := range objects {
		switch name := strings.ToLower(object.Name()); object := object.(type) {
		case *types.Var:
			if isGame(object.Type()) && (variable == nil || strings.HasPrefix(name, "default")) {
				variable = object
			}
		case *types.Func:
			signature := object.Signature()
			if !isConstructor(signature) {
				continue
			}
			made, own := signature.Results().At(0).Type(), name == "new"+strings.ToLower(game.Name())
			usual := slices.Contains([]string{"new", "newgame", "default"}, name)
			hidden := types.IsInterface(made) && types.AssignableTo(types.NewPointer(t), made) && (own || usual && alone)
			switch {
			case !hidden && (!isGame(made) || !own && !usual):
			case signature.Params().Len() == 0:
				return object
			case withParameters == nil && takesOptions(signature.Params()):
				withParameters = object
			}
		}
	}
	if variable == nil && !allExported(t) {
		return withParameters
	}
	return variable
}

func isConstructor(signature *types.Signature) bool {
	out := signature.Results()
	return signature.TypeParams().Len() == 0 && !signature.Variadic() && (out.Len() == 1 || out.Len() == 2 && out.At(1).Type().String() == "error")
}

// takesOptions reports whether the parameters are one struct of options, or are each an option.
func takesOptions(params *types.Tuple) bool {
	if optionsStruct(params) {
		return true
	}
	for param := range params.Variables() {
		t := param.Type()
		if list, ok := t.(*types.Slice); ok {
			t = list.Elem()
		}
		if _, basic := t.(*types.Basic); !basic || !token.IsExported(strings.ToUpper(param.Name())) {
			return false
		}
	}
	return true
}

func optionsStruct(params *types.Tuple) bool {
	named, ok := params.At(0).Type().(*types.Named)
	if !ok || params.Len() != 1 || named.Obj().Pkg() != params.At(0).Pkg() {
		return false
	}
	_, ok = named.Underlying().(*types.Struct)
	return ok
}

// allExported reports a struct that needs no constructor, since options can fill it.
func allExported(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	return ok && !slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool {
		_, basic := field.Type().Underlying().(*types.Basic)
		return !field.Exported() || !basic
	})
}
