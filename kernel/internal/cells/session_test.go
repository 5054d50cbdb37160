package cells

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestTheSessionListsItsNames(t *testing.T) {
	n := open(t, shapes+"\nfunc init() {}\ns := []square{}\nvar b strings.Builder\nx := 1\nx := 2.5")
	equal(t, "variables", fmt.Sprint(n.Variables()), "map[b:strings.Builder s:[]square x:float64]")
	equal(t, "declarations", fmt.Sprint(n.Declarations()), "[apart side square unit]")
	n.run("func x() {}\nimport b \"fmt\"")
	equal(t, "once their names are taken", fmt.Sprint(n.Variables()), "map[s:[]square]")
}

func TestNothingChangesUntilCommit(t *testing.T) {
	n := open(t)
	n.fail("type t int\nfine := 2\nbad := nope")
	if _, err := n.translate("import \"os\"\nfunc f() {}\nalso := 3"); err != nil {
		t.Fatal(err)
	}
	equal(t, "the session", fmt.Sprint(n.Variables(), n.Declarations(), n.imports), "map[] [] map[]")
}

func TestACellKeepsTheVariablesThatItCompleted(t *testing.T) {
	n := open(t, "old := 1")
	u, err := n.translate("half := 3\nnever := 4\nold := 5.5")
	if err != nil {
		t.Fatal(err)
	}
	n.commit(u, 1)
	equal(t, "variables", fmt.Sprint(n.Variables()), "map[half:int old:int]")
	equal(t, "never", n.fail("never"), "never has no value, because its cell stopped before it; run In[2] again")
}

func TestLostVariablesCannotBeRead(t *testing.T) {
	n := open(t, "b, a := 1, 2", "func inner() int { return a }\nfunc outer() int { return inner() }\nfunc safe() {}",
		"type t int\nfunc (t) m() int { return b }")
	equal(t, "lost", fmt.Sprint(n.LoseVariables(), n.LoseVariables()), "[a b] []")
	const lost = " was lost when the notebook's process ended; run In[1] again"
	equal(t, "itself", n.fail("a + 1"), "a"+lost)
	equal(t, "through functions", n.fail("outer()"), "a, which outer uses,"+lost)
	equal(t, "through a method", n.fail("fmt.Sprint(t(0))"), "b, which t uses,"+lost)
	n.run("safe()")
	n.run("a := 3\nouter()")
}

func TestASlotIsReleasedOnlyIfNothingCanPointIntoIt(t *testing.T) {
	for first, want := range map[string]string{
		"x := []int{1}":                             "[1]",
		"x := new(int)":                             "[1]",
		"x := [2]int{}":                             "[]",
		"x := []int{1}\n_ = &x":                     "[]",
		"x := []int{1}\nfunc f() { _ = x }":         "[]",
		"x := []int{1}\ngo func() { _ = x }()":      "[]",
		"type l []int\nfunc (*l) m() {}\nvar x l":   "[]",
		"x := \"of the same type, so it is kept\"":  "[]",
		"x := []int{1}\nfor range 2 { _ = len(x) }": "[1]",
	} {
		equal(t, first, fmt.Sprint(open(t, first).run(`x := "new"`).released), want)
	}
}

func TestVariablesMigrateToANewVersionOfTheSameLayout(t *testing.T) {
	const types = "type p struct{ x int }\ntype box[T any] struct{ v T }\ntype outer struct{ inner p }\n"
	for variable, migrates := range map[string]bool{
		"var v p":                        true,
		"var v map[p][]*p":               true,
		"var v [2]chan p":                true,
		"var v func(...p) (p, error)":    true,
		"var v box[p]":                   true,
		"var v outer":                    true,
		"var v struct{ P p }":            false,
		"var v interface{ M(p) }":        false,
		"v := sync.OnceValue[p](nil)":    true,
		"var v func() struct{ Inner p }": false,
	} {
		notes := open(t, types+variable).run("func (p) m() {}").Notes
		equal(t, variable, len(notes) == 0, migrates)
	}
	n := open(t, types+"var v []outer", "func (p) m() {}")
	n.run("v[0].inner.m()")
}

func TestVariablesOfAChangedLayoutAreStale(t *testing.T) {
	n := open(t, "type p struct{ x int }\ntype outer struct{ inner p }", "var v outer")
	const hint = "v still has the earlier version of type outer; run In[2] again to make it anew"
	equal(t, "the note", strings.Join(n.run("type p struct{ x, y int }").Notes, "\n"), hint)
	equal(t, "later notes", len(n.run("v.inner.x").Notes), 0)
	matches(t, "the error", n.fail("var w outer = v"), "In[5]:1:15: cannot use v …\n"+hint)
}

func TestAWaitForTheSessionCanBeCancelled(t *testing.T) {
	n := open(t)
	defer n.lockForChange()()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := n.Translate(ctx, Segment{Code: "1"}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
