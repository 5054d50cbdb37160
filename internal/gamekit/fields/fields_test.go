package fields_test

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/crab/crab/internal/gamekit/fields"
)

type (
	Size   struct{ Cols uint8 }
	Shared struct{ Rows int }
	game   struct {
		Size
		*Shared
		Heaps  []int
		Corner [2]int
		Misere bool
		Odds   float64
		Wait   time.Duration
		Table  [][]int
		hidden int
	}
	wrapper struct{ Ignored int }
)

func (wrapper) Options() Size { return Size{Cols: 7} }

func TestAGamesOptionsAreSpelt(t *testing.T) {
	own := &game{Size: Size{4}, Heaps: []int{3, -4}, Odds: 0.5, Wait: time.Microsecond, hidden: 1}
	const want = "map[cols:4 corner:0+0 heaps:3+-4 misere:false odds:0.5 wait:1000]"
	if got := fmt.Sprint(fields.OfGame(reflect.ValueOf(own))); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := fmt.Sprint(fields.OfGame(reflect.ValueOf(wrapper{}))); got != "map[cols:7]" {
		t.Errorf("with a method Options: got %s", got)
	}
}

func TestSet(t *testing.T) {
	for _, c := range []struct{ field, text, want string }{
		{"Cols", " 1_0 ", "10"},
		{"Cols", "0", "0 is too small; the least is 1"},
		{"Cols", "256", "256 is out of range"},
		{"Cols", "four", `"four" is not a whole number`},
		{"Heaps", "0+-2", "0+-2"},
		{"Corner", "1", "want 2 values joined by +, but got 1"},
		{"Misere", "Yes", "true"},
		{"Misere", "2", `"2" is not true or false`},
		{"Odds", "1e-1", "0.1"},
	} {
		target := reflect.ValueOf(new(game)).Elem().FieldByName(c.field)
		err := fields.Set(target, c.text, 1)
		got := fields.Spell(target)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s=%s: got %s, want %s", c.field, c.text, got, c.want)
		}
	}
}
