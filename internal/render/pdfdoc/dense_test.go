package pdfdoc_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/crab/crab/internal/render/doc"
	"github.com/crab/crab/internal/testutil/printed"
)

func dense(columns, rows int) doc.Table {
	t := table(columns, rows)
	t.Dense = true
	return t
}

func TestAppendixIsLastAndWhole(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {2, 30}, {3, 200}, {4, 333}, {9, 120}, {12, 90}, {30, 60}} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			columns, rows := size[0], size[1]
			appendix := doc.Section{Title: "Rows", Blocks: []doc.Block{dense(columns, rows)}, Appendix: true}
			pdf, _ := write(t, &doc.Document{Sections: []doc.Section{
				prose("Before", 20), appendix, diagram(500, 2500), prose("After", 25),
			}})
			pages := printed.Pages(t, pdf)
			first := printed.CheckBookmarks(t, pdf, pages)["Appendix: Rows"]
			if !slices.Contains(pages[0].Lines, fmt.Sprint("Appendix: Rows ", first)) {
				t.Fatalf("the contents lack the appendix:\n%s", pages[0].Text())
			}
			_, text, _ := strings.Cut(allText(pages), "Appendix: Rows\n")
			if strings.Contains(text, "Line") || strings.Contains(text, "Diagram") {
				t.Error("the appendix is not last")
			}
			for _, cell := range slices.Concat(table(columns, rows).Rows...) {
				if count := strings.Count(text, cell.Text); count != 1 {
					t.Fatalf("%s is there %d times", cell.Text, count)
				}
			}
			for i, page := range pages[first-1:] {
				if !strings.Contains(page.Text(), "Head0.") {
					t.Errorf("page %d lacks the header", first+i)
				}
			}
		})
	}
}

func TestLanesAreEvenAndReadDownwards(t *testing.T) {
	pdf, _ := write(t, &doc.Document{Sections: []doc.Section{section("", dense(4, 60))}})
	lines := printed.Pages(t, pdf)[0].Lines
	if len(lines) != 31 || strings.Count(lines[0], "Head0.") != 2 {
		t.Fatalf("want two lanes of 30 rows, each under a header:\n%s", strings.Join(lines, "\n"))
	}
	for i, line := range lines[1:] {
		if !strings.HasPrefix(line, fmt.Sprintf("row%dc", i)) || !strings.Contains(line, fmt.Sprintf("row%dc", 30+i)) {
			t.Errorf("line %d is %q", i, line)
		}
	}
}

func TestDenseTablesKeepLongCellsReadable(t *testing.T) {
	for _, length := range []int{20, 100, 3000, 20000} {
		long := dense(4, 40)
		long.Columns[2].Title = "Unusuallylongtitleofacolumn"
		long.Rows[7][1] = doc.Cell{Text: strings.Repeat("@", length), Code: true}
		pdf, _ := write(t, &doc.Document{Sections: []doc.Section{section("", long)}})
		text := poppler(t, pdf, "pdftotext FILE -")
		if strings.Count(text, "@") != length || !strings.Contains(text, long.Columns[2].Title) {
			t.Errorf("%d of %d characters are there, or a title is not", strings.Count(text, "@"), length)
		}
		const zoom = 3
		fonts := poppler(t, pdf, fmt.Sprintf("pdftohtml -xml -stdout -i -zoom %d FILE", zoom))
		for _, font := range regexp.MustCompile(`<fontspec.* size="(\d+)"`).FindAllStringSubmatch(fonts, -1) {
			if size, _ := strconv.Atoi(font[1]); size < 6*zoom {
				t.Errorf("with %d characters, some text is under 6 pt", length)
			}
		}
	}
}
