// Package pdflatex compiles LaTeX for tests.
package pdflatex

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Result is a compiled file.
type Result struct {
	// Text is what pdftotext reads, with one space for each run of white space.
	Text  string
	Pages int
}

// flaws are the lines of a log that tell of something lost, or of something that runs off the page.
var flaws = regexp.MustCompile(`(?m)^(Missing character|Overfull \\[hv]box).*`)

// Compile compiles a source, which may input the other files. Any error or flaw fails the test.
// Outside CI, the test is skipped if the programs are missing.
func Compile(t *testing.T, source string, others map[string]string) Result {
	t.Helper()
	for _, program := range []string{"pdflatex", "pdftotext"} {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
			t.Skip("needs " + program)
		}
	}
	dir := t.TempDir()
	write(t, filepath.Join(dir, "main.tex"), source)
	for name, content := range others {
		write(t, filepath.Join(dir, name), content)
	}
	run(t, dir, "pdflatex", "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", "main.tex")
	log, err := os.ReadFile(filepath.Join(dir, "main.log"))
	if err != nil {
		t.Fatal(err)
	}
	for _, flaw := range flaws.FindAll(log, 5) {
		t.Errorf("pdflatex: %s", flaw)
	}
	text := run(t, dir, "pdftotext", "-raw", "main.pdf", "-")
	return Result{Text: strings.Join(strings.Fields(text), " "), Pages: strings.Count(text, "\f")}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	const tail = 1500 // bytes, which hold the error
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out[max(len(out)-tail, 0):])
	}
	return string(out)
}
