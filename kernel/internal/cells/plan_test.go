package cells

import (
	"strings"
	"testing"
)

const shapes = `const side = 2
type square struct{ n int }
func (s square) area() int { return s.n * side }
func unit() square { return square{1} }
func apart() {}`

func TestWhatDependsOnAChangeIsEmittedAgain(t *testing.T) {
	for _, c := range []struct {
		why           string
		before        []string
		cell, emitted string
	}{
		{"nothing has changed", []string{shapes}, shapes, ""},
		{"nothing uses it", []string{shapes}, "func apart() { _ = 1 }", "apart"},
		{"a method brings its type", []string{shapes}, "const side = 3", "square; square.area; unit; side"},
		{"so does a new one", []string{shapes}, "func (square) m() {}", "square; square.area; unit; square.m"},
		{
			"uses are followed all the way",
			[]string{"func a() { b() }\nfunc b() { c() }\nfunc c() {}"}, "func c() { _ = 1 }", "a; b; c",
		},
		{"the rest of a group stays", []string{"const (\n\ta = iota\n\tb\n)"}, "const a = 9", "a"},
		{"the variable keeps its slot", []string{"x := 1\nfunc f() { _ = x }"}, "x := 2", ""},
		{"the variable gets a new slot", []string{"x := 1\nfunc f() { _ = x }"}, `x := "two"`, "f"},
		{
			"the variable's type changes",
			[]string{"type t int\nx := t(1)", "func f() { _ = x }"}, "func (t) m() {}", "t; f; t.m",
		},
		{
			"the same text means another package",
			[]string{"import \"math/rand\"\nfunc f() { _ = rand.Read }"},
			"import \"crypto/rand\"\nfunc f() { _ = rand.Read }", "f",
		},
		{"init runs each time", []string{"func init() {}"}, "func init() {}", "init" + numbered(0)},
		{"but only in its own cell", []string{"const a = 1\nfunc init() { _ = a }"}, "const a = 2", "a"},
		{
			"a type may have the package's name",
			[]string{"type notebook int\nfunc (notebook) m() {}"},
			"func (notebook) n() {}", "notebook; notebook.m; notebook.n",
		},
	} {
		equal(t, c.why, open(t, c.before...).run(c.cell).emitted(), c.emitted)
	}
}

func TestAMethodLeftOutOfItsCellIsDeleted(t *testing.T) {
	const first = "type t int\nfunc (t) kept() {}"
	n := open(t, first+"\nfunc (t) deleted() {}", "func (t) later() {}")
	equal(t, "the edited cell", n.run(first).emitted(), "t.later; t; t.kept")
	matches(t, "its method", n.fail("t(1).deleted()"), "…no field or method deleted…")

	// One name in common does not show that it is the same cell.
	n = open(t, first)
	equal(t, "another cell", n.run("type t int64").emitted(), "t.kept; t")
}

func TestWhatNoLongerCompilesIsSetAside(t *testing.T) {
	n := open(t, "type t struct{ a int }\nfunc (v t) get() int { return v.a }\nfunc one() int { return t{a: 1}.a }")
	u := n.run("type t struct{ b int }")
	equal(t, "the unit", u.emitted(), "t")
	matches(t, "its notes", strings.Join(u.Notes, "\n"), "t.get no longer compiles, and was removed: In[1]:2:33: …\n"+
		"one no longer compiles, and keeps its earlier meaning: In[1]:3:27: …")
	matches(t, "a call", readable(n.run("one()").Source), "…'unit1.F'one()…")
}

func TestPackagesNeedNoImportLine(t *testing.T) {
	for code, want := range map[string]string{
		"rand.Int":                              "math/rand",
		"rand.Text()":                           "crypto/rand",
		"func f() { _ = rand.Reader }":          "crypto/rand",
		"import \"crypto/rand\"\nrand.Int":      "crypto/rand",
		"import . \"math\"\nSqrt(2)":            "math",
		"import _ \"time\"":                     "time",
		"import \"os\"\n1":                      "",
		"rand := struct{ Int int }{}\nrand.Int": "",
		"ctx.Err()":                             ContextPath,
		"Display(1)":                            displayPath,
		"ctx, Display := 1, 2\nctx + Display":   "",
	} {
		imports := strings.Join(open(t).run(code).Imports, " ")
		equal(t, code, strings.TrimSpace(strings.Replace(imports, RuntimePath, "", 1)), want)
	}
}

func TestADeclarationKeepsItsImports(t *testing.T) {
	n := open(t, "import r \"math/rand\"\nconst k = 1\nfunc f() int { return r.Intn(k) }", `import r "strings"`)
	u := n.run("const k = 2\nr.ToUpper")
	equal(t, "the unit", u.emitted(), "f; k")
	equal(t, "its imports", strings.Join(u.Imports, " "), RuntimePath+" math/rand strings")
}
