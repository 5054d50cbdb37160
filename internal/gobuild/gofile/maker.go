package gofile

import (
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A game's defaults come from a maker: a constructor or a variable of its type. The file does not mark one, so it is
// told by its name and its type, in one pass over the declarations for each game.

// findMaker prefers a constructor with no parameters, then a variable, then a
// constructor with parameters. Among equals it takes the first. The game is alone if the file has no other.
func findMaker(objects []types.Object, game types.Object, alone bool) types.Object {
	var variable, withParameters types.Object
	for _, object := range objects {
		switch object := object.(type) {
		case *types.Var:
			isDefault := strings.HasPrefix(strings.ToLower(object.Name()), "default")
			if holds(object.Type(), game) && (variable == nil || isDefault) {
				variable = object
			}
		case *types.Func:
			if !constructs(object, game, alone) {
				continue
			}
			params := object.Signature().Params()
			if params.Len() == 0 {
				return object
			}
			if withParameters == nil && takesOptions(params) {
				withParameters = object
			}
		}
	}
	if variable == nil && !allExported(game.Type()) {
		return withParameters
	}
	return variable
}

// holds accepts the game's type and a pointer to it.
func holds(t types.Type, game types.Object) bool {
	return types.Identical(t, game.Type()) || types.Identical(t, types.NewPointer(game.Type()))
}

// constructs reports whether a function is named like a constructor, and returns the game, perhaps with an error.
func constructs(fn *types.Func, game types.Object, alone bool) bool {
	signature := fn.Signature()
	out := signature.Results()
	givesOne := out.Len() == 1 || out.Len() == 2 && out.At(1).Type().String() == "error"
	if !givesOne || signature.TypeParams().Len() > 0 || signature.Variadic() {
		return false
	}
	name := strings.ToLower(fn.Name())
	ownName := name == "new"+strings.ToLower(game.Name())
	usualName := name == "new" || name == "newgame" || name == "default"
	made := out.At(0).Type()
	if types.IsInterface(made) { // it does not say which game it holds
		return types.AssignableTo(types.NewPointer(game.Type()), made) && (ownName || usualName && alone)
	}
	return holds(made, game) && (ownName || usualName)
}

// takesOptions reports whether the parameters are one struct of options, or are each an option.
func takesOptions(params *types.Tuple) bool {
	if isOptionsStruct(params) {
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

func isOptionsStruct(params *types.Tuple) bool {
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
