package uncalled_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/crab/crab/internal/gamekit/uncalled"
)

func TestMethods(t *testing.T) {
	for _, c := range []struct {
		name    string
		sources []string
		want    []string
	}{
		{"lower case alone", []string{`func (G) Start() {}; func (*G) opens() {}`}, []string{"opens"}},
		{"called from another file", []string{`func (G) help() {}`, `var _ = G.help`}, nil},
		{"of another type", []string{`type G struct{ h H }; func (H) opens() {}`}, nil},
		{"embedded", []string{`type G struct{ *H[int] }; func (H[T]) opens() {}`}, []string{"opens"}},
		{"embedded in itself", []string{`type G struct{ *G }; func (G) opens() {}`}, []string{"opens"}},
		{"an alias", []string{`type G = H[int, int]; func (H[K, V]) opens() {}`}, []string{"opens"}},
		{"functions", []string{`func Opens() { help() }; func help() {}`}, []string{"func Opens"}},
		{"a broken file", []string{`func (G) hint() {`, `func (G) opens() {}`}, []string{"opens"}},
	} {
		for i, source := range c.sources {
			c.sources[i] = "package game\n" + source
		}
		if got := uncalled.Methods("G", c.sources...); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

type forgetful struct{}

func (forgetful) Start() int { return 0 }

func (forgetful) keepsTurn() {} //nolint:unused // that is what the test looks for

func TestMethodsOfFindsTheSource(t *testing.T) {
	if got := uncalled.MethodsOf(reflect.TypeFor[*forgetful]()); !slices.Contains(got, "keepsTurn") {
		t.Errorf("got %q", got)
	}
}
