package adapter

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/crab/crab/internal/base/lazy"
)

// NearMiss is a method that was surely meant as an optional one, but that Go does not take for it.
type NearMiss struct {
	// Method is the optional method.
	Method  string
	Problem string
	// Decides is set if the game cannot be solved rightly without it.
	Decides bool
}

func (m NearMiss) String() string { return m.fault().Error() }

func (m NearMiss) fault() *Fault { return &Fault{Method: m.Method, Problem: m.Problem} }

// Refuse is the error for the first near miss that decides, or nil.
func Refuse(misses []NearMiss) error {
	for _, miss := range misses {
		if miss.Decides {
			return miss.fault()
		}
	}
	return nil
}

// NearMisses compares the game's methods with the optional ones. Reflection sees
// a lower-case method only in a notebook, so the caller may name those that nothing
// calls, and such functions as "func name".
func (g *Game) NearMisses(uncalled ...string) []NearMiss {
	game := reflect.TypeOf(g.Typed)
	if known, ok := nearMisses.Load(game); ok && len(uncalled) == 0 {
		return known.([]NearMiss)
	}
	var misses []NearMiss
	all := g.optionals()
	for _, o := range all {
		// A Router needs no KeepsTurn, so one that it has is its own affair.
		isRouted := o == all[0] && game.Implements(all[1].Type)
		if !game.Implements(o.Type) && !isRouted {
			misses = append(misses, o.missesOf(game, g.boardType, uncalled)...)
		}
	}
	if len(uncalled) == 0 {
		nearMisses.Store(game, misses)
	}
	return misses
}

// nearMisses is by the type of the game, since a search may take less time than the comparison.
var nearMisses sync.Map

func (o optional) missesOf(game, board reflect.Type, uncalled []string) (misses []NearMiss) {
	var right, lacking []string
	for want := range o.Methods() {
		has, ok := game.MethodByName(want.Name)
		if ok && sameSignature(has.Type, want.Type) {
			right = append(right, want.Name)
			continue
		}
		lacking = append(lacking, signature(want.Name, want.Type, 0))
		if miss, ok := o.missOf(game, board, want, uncalled); ok {
			misses = append(misses, miss)
		}
	}
	if len(misses) == 0 && len(right) > 0 {
		return []NearMiss{{Method: right[0], Problem: "is not used without " + strings.Join(lacking, " and ")}}
	}
	return misses
}

func (o optional) missOf(game, board reflect.Type, want reflect.Method, uncalled []string) (NearMiss, bool) {
	wanted := signature(want.Name, want.Type, 0)
	miss := func(decides bool, format string, args ...any) (NearMiss, bool) {
		return NearMiss{want.Name, "is not used: " + fmt.Sprintf(format, args...), decides}, true
	}
	pointer := game
	if game.Kind() != reflect.Pointer {
		pointer = reflect.PointerTo(game)
	}
	for has := range pointer.Methods() {
		name := withoutCellMarks(has.Name)
		if !resembles(name, want.Name) || isOfAnotherGame(pointer.Elem(), board, has) {
			continue
		}
		fits, lowerCase := sameSignature(has.Type, want.Type), name != has.Name
		switch {
		case name == want.Name && fits:
			return miss(o.decides, "it has a pointer receiver, so pass a pointer to the game, as in &%s{}, "+
				"or give %s a value receiver", withoutCellMarks(game.Name()), wanted)
		case fits:
			return miss(o.decides, "the method %s must be named %s", name, wanted)
		case isMeantAs(name, want.Name) && (o.decides || !lowerCase):
			// In lower case and of another signature, it may be a helper.
			return miss(o.decides && !lowerCase, "it has %s, which must be %s; "+
				"if that is meant for something else, rename it", signature(name, has.Type, 1), wanted)
		}
	}
	for _, name := range uncalled {
		function, isFunction := strings.CutPrefix(name, "func ")
		switch {
		case isFunction && isDistinctive(want.Name) && o.decides && resembles(function, want.Name):
			return miss(true, "nothing calls the function %s, which must be the method %s", function, wanted)
		case !isFunction && isMeantAs(name, want.Name):
			return miss(o.decides, "nothing calls the method %s, which must be named %s", name, wanted)
		}
	}
	return NearMiss{}, false
}

// resembles reports names that differ in letter case, and by at most one letter or one swap of neighbours.
func resembles(name, want string) bool {
	a, b := strings.ToLower(name), strings.ToLower(want)
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	isSwap := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return isSwap || len(a) <= 1 && len(b) <= 1
}

// isMeantAs judges by the name alone. Start, Route and Image may well be meant as they are.
func isMeantAs(name, want string) bool {
	return strings.EqualFold(name, want) || isDistinctive(want) && resembles(name, want)
}

// isDistinctive reports a name of several words, which a helper will not resemble by chance.
func isDistinctive(name string) bool { return strings.ContainsFunc(name[1:], unicode.IsUpper) }

// isOfAnotherGame reports a method that comes from an embedded game with other boards.
func isOfAnotherGame(game, board reflect.Type, method reflect.Method) bool {
	if game.Kind() != reflect.Struct {
		return false
	}
	for field := range game.Fields() {
		start, isGame := field.Type.MethodByName("Start")
		_, hasMethod := field.Type.MethodByName(method.Name)
		if field.Anonymous && isGame && hasMethod && start.Type.NumOut() == 1 && start.Type.Out(0) != board {
			return true
		}
	}
	return false
}

// sameSignature compares a method of a type, which has a receiver, with one of an interface.
func sameSignature(has, want reflect.Type) bool {
	return !has.IsVariadic() &&
		slices.Equal(slices.Collect(has.Ins())[1:], slices.Collect(want.Ins())) &&
		slices.Equal(slices.Collect(has.Outs()), slices.Collect(want.Outs()))
}

// signature spells a method, less so many of its first parameters.
func signature(name string, method reflect.Type, skip int) string {
	var ins, outs []string
	for i, in := range slices.Collect(method.Ins())[skip:] {
		ins = append(ins, in.String())
		if names := parameterNames[name]; skip == 0 && names != nil {
			ins[i] = names[i] + " " + ins[i]
		}
	}
	for out := range method.Outs() {
		outs = append(outs, out.String())
	}
	results := strings.Join(outs, ", ")
	if len(outs) > 1 {
		results = "(" + results + ")"
	}
	text := strings.TrimSpace(fmt.Sprintf("%s(%s) %s", name, strings.Join(ins, ", "), results))
	return withoutCellMarks(qualifier().ReplaceAllStringFunc(text, keepOurs))
}

// qualifier matches the package before the name of a type.
var qualifier = lazy.Pattern(`[\w./~-]+\.`)

// keepOurs leaves the user's own types as their file spells them.
func keepOurs(pkg string) string {
	if name := path.Base(pkg); name == "games." || name == "iter." {
		return name
	}
	return ""
}

// CellMark is in the names that a notebook makes up. It exports a lower-case
// name by putting a capital and the mark before it.
const CellMark = "ʽ"

var cellPrefix = lazy.Pattern(`\b[MT]` + CellMark + `(\d+` + CellMark + `)?`)

func withoutCellMarks(text string) string {
	if !strings.Contains(text, CellMark) {
		return text
	}
	return cellPrefix().ReplaceAllString(text, "")
}
