package reports_test

import (
	"testing"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/internal/oracle"
	"github.com/crab/crab/reports"
)

// BenchmarkLargeReport is for profiles; package cli times the whole command.
func BenchmarkLargeReport(b *testing.B) {
	game := oracle.Must(catalog.Open(b.Context(), "connect4:cols=5,rows=4"))
	for b.Loop() {
		oracle.Must(reports.Report(b.Context(), oracle.Must(game.Solve(b.Context())), reports.Options{}))
	}
}
