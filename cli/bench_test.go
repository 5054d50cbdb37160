//go:build linux

package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// BenchmarkCommands times whole processes, and reports the most memory that one held.
func BenchmarkCommands(b *testing.B) {
	crab := filepath.Join(b.TempDir(), "crab")
	if out, err := exec.Command("go", "build", "-o", crab, "../cmd/crab").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	for _, command := range []string{
		"report tictactoe -o r.html",
		"report connect4:cols=5,rows=4 -o r.html",
		"report tictactoe -o r.pdf",
		"check fingers",
		"solve connect4:cols=5,rows=4",
	} {
		b.Run(command, func(b *testing.B) {
			var peak int64
			for b.Loop() {
				cmd := exec.Command(crab, strings.Fields(command)...)
				cmd.Dir = filepath.Dir(crab)
				if out, err := cmd.CombinedOutput(); err != nil {
					b.Fatalf("%v: %s", err, out)
				}
				peak = max(peak, int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss))
			}
			b.ReportMetric(float64(peak)/1024, "peak-MiB")
			if _, name, ok := strings.Cut(command, " -o "); ok {
				file, err := os.Stat(filepath.Join(filepath.Dir(crab), name))
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(file.Size())/1e6, "file-MB")
			}
		})
	}
}
