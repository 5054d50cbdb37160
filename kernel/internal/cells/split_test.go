package cells

import (
	"strings"
	"testing"

	"github.com/crab/crab/kernel/internal/eval"
)

func TestSplitFindsCommandLines(t *testing.T) {
	n := open(t, "done := true\nconst ready = false")
	for code, want := range map[string]string{
		"":                          "",
		"// only a comment":         "",
		"a\nb":                      "a b",
		"a\n%who\nb":                "a and more|<%who>|b",
		"a\n$ ls":                   "a|<$ ls>",
		"\uFEFF  %cd x\r\na\r\n":    "<%cd x>|a",
		"%time a + b":               "<%time>|a + b",
		"%%time\na":                 "<%time>|a",
		"s := `\n%who\n`":           "s := ` %who `",
		"f(a,\n!b)":                 "f(a, !b)",
		"a &&\n!b":                  "a && !b",
		"/*\n$ ls\n*/ a":            "/* $ ls */ a",
		"!pwd":                      "<!pwd>",
		"!ls -l /tmp":               "<!ls -l /tmp>",
		"!done":                     "!done",
		"!ready":                    "!ready",
		"!true":                     "!true",
		"!os.IsExist(nil)":          "!os.IsExist(nil)",
		"found := 1 < 2\n!found":    "found := 1 < 2 !found",
		"found := 1 < 2\n!notFound": "found := 1 < 2|<!notFound>",
	} {
		var got []string
		for _, segment := range n.Split(code, 0) {
			text := strings.Join(strings.Fields(segment.Code), " ")
			if segment.Command != "" {
				text = "<" + segment.Command + ">"
			} else if segment.Continues {
				text += " and more"
			}
			got = append(got, text)
		}
		equal(t, code, strings.Join(got, "|"), want)
	}
}

func TestSegmentsKeepTheirPlaces(t *testing.T) {
	segments := NewSession(nil).Split("a\n$ ls\n%time  b", 7)
	last := segments[len(segments)-1]
	equal(t, "b", last.position(strings.Index(last.Code, "b")).String(), "In[7]:3:8")
}

func TestReadiness(t *testing.T) {
	for code, want := range map[string]eval.Readiness{
		"x := 1":          eval.Complete,
		"":                eval.Complete,
		"%who":            eval.Complete,
		"func f() {":      eval.Incomplete,
		"x := 1 +":        eval.Incomplete,
		"s := `a":         eval.Incomplete,
		"/* a":            eval.Incomplete,
		"x := := 1":       eval.Invalid,
		"}":               eval.Invalid,
		"x := := 1\n%who": eval.Invalid,
	} {
		equal(t, code, NewSession(nil).Readiness(code), want)
	}
}

func FuzzReadiness(f *testing.F) {
	for _, seed := range []string{
		"func (", "func (r T) m(", "type", "import (\n\"a", "!", "%time", "package", "const ()",
		"}{", "func init", "/*",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, code string) {
		if NewSession(nil).Readiness(code) == "" {
			t.Error("no answer")
		}
	})
}
