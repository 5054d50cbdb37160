package records_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/crab/crab/internal/input/records"
)

var tables = map[string]struct{ text, want string }{
	"commas":         {"a,b\n c , d e \n", `1["a" "b"] 2["c" "d e"]`},
	"semicolons":     {"1,5;b\n2,5;d", `1["1,5" "b"] 2["2,5" "d"]`},
	"tabs":           {"1,1 2\tb\n\td\n", `1["1,1 2" "b"] 2["" "d"]`},
	"spaces":         {"Mine, new\na   b\n\"c d\"\te # why\n", `1["Mine," "new"] 2["a" "b"] 3["c d" "e"]`},
	"titles":         {"My own map\nMade in May\na,b\n", `1["My own map"] 2["Made in May"] 3["a" "b"]`},
	"Markdown":       {"| a | b |\n|---|---|\n| c | d |", `1["" "a" "b"] 3["" "c" "d"]`},
	"Excel":          {"sep=;\na,b;c;;\n;;;\n", `2["a,b" "c"]`},
	"quotes":         {"\"a;\"\"\nb\" , 'c'\n5\" nail,“d”", `1["a;\"\nb" "c"] 3["5\" nail" "d"]`},
	"comments":       {"# it's \"x\n\n// y\na,b # z\n\"#1\",Qh7#", `4["a" "b"] 5["#1" "Qh7#"]`},
	"names with #":   {"Room # 1,Room # 2", `1["Room # 1" "Room # 2"]`},
	"an open string": {"a,b\nc,\"d\n", "line 2, column 3: the file ends inside the string that begins here"},
	"a missing quote": {"\"a,b\n\"c\",d\n",
		`line 1, column 1: text follows the string that begins here; close it, or write a quote inside it as ""`},
}

func show(text string) string {
	table, err := records.Read(context.Background(), text)
	if err != nil {
		return err.Error()
	}
	var shown []string
	for _, row := range table.Rows {
		shown = append(shown, fmt.Sprintf("%d%q", row.Line, row.Cells))
	}
	return strings.Join(shown, " ")
}

func TestRead(t *testing.T) {
	for name, table := range tables {
		if got := show(table.text); got != table.want {
			t.Errorf("%s: got %s, want %s", name, got, table.want)
		}
	}
}

func TestLongLineIsRefused(t *testing.T) {
	got := show("a,b\n" + strings.Repeat("c,", 1<<20))
	if !strings.HasPrefix(got, "line 2 is longer than the limit of 1") {
		t.Errorf("got %.80s", got)
	}
}
