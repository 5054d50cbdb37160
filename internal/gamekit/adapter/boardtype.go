package adapter

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// checkBoardType refuses a board whose == does not compare what is on it.
func checkBoardType(board reflect.Type) error {
	where, kind := findReference(board, "board")
	if kind == "" {
		return nil
	}
	return fmt.Errorf("%v cannot be a board: %s is %s, so two boards that look the same could count as different; "+
		"use numbers, strings, and arrays and structs of them", board, where, kind)
}

func findReference(t reflect.Type, path string) (where, kind string) {
	switch t.Kind() {
	case reflect.Pointer, reflect.UnsafePointer:
		return path, "a pointer"
	case reflect.Chan:
		return path, "a channel"
	case reflect.Interface:
		return path, "an interface"
	case reflect.Array:
		return findReference(t.Elem(), path+"[i]")
	case reflect.Struct:
		for field := range t.Fields() {
			if where, kind := findReference(field.Type, path+"."+field.Name); kind != "" {
				return where, kind
			}
		}
	}
	return "", ""
}

func hasFloats(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return hasFloats(t.Elem())
	case reflect.Struct:
		holdsOne := func(field reflect.StructField) bool { return hasFloats(field.Type) }
		return slices.ContainsFunc(slices.Collect(t.Fields()), holdsOne)
	}
	return reflect.Zero(t).CanFloat() || reflect.Zero(t).CanComplex()
}

// Receiver is the game's type as its method Moves has it.
func (g *Game) Receiver() string {
	name := withoutCellMarks(typeName(g.Written))
	if t := reflect.TypeOf(g.Written); t.Kind() == reflect.Pointer {
		if _, isByValue := t.Elem().MethodByName("Moves"); !isByValue {
			return "*" + name
		}
	}
	return name
}

// typeName titles a game that does not describe itself.
func typeName(game any) string {
	t := reflect.TypeOf(game)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if name, _, _ := strings.Cut(t.Name(), "["); name != "" {
		return name
	}
	return "Game"
}
