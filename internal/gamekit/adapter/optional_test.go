package adapter

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/kalah"
)

// B stands for the board type, as it does in the manual.
type B int

func TestTheManualListsEveryOptionalMethod(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/your-own-game.md")
	if err != nil {
		t.Fatal(err)
	}
	unqualified := strings.NewReplacer("games.", "", "uint8", "byte")
	for _, field := range interfaceFields(reflect.TypeFor[Optional[B]]()) {
		var methods []string
		for method := range field.Type.Methods() {
			methods = append(methods, "`"+unqualified.Replace(signature(method.Name, method.Type, 0))+"`")
		}
		row := fmt.Sprintf("| `%s` | %s |", field.Name, strings.Join(methods, ", "))
		if !strings.Contains(string(manual), row) {
			t.Errorf("the manual lacks the row %s", row)
		}
	}
}

func TestOptionalOfFindsJustWhatAGameHas(t *testing.T) {
	game, err := kalah.New(kalah.Options{})
	if err != nil {
		t.Fatal(err)
	}
	optional := OptionalOf[kalah.Board](game)
	if optional.TurnKeeper != games.TurnKeeper[kalah.Board](game) || optional.Describer == nil {
		t.Error("Kalah has no extra turns, or no description")
	}
	if optional.Indexed != nil || optional.Opener != nil {
		t.Error("Kalah has an index, or is opened by Black")
	}
}
