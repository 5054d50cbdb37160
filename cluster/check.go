package cluster

import (
	"context"
	"errors"
	"fmt"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/crosscheck"
	"github.com/crab/crab/dst/store"
	"github.com/crab/crab/internal/base/words"
)

// A table of up to maxCheckedWhole islands has every label checked, and a larger one a sample.
const (
	maxCheckedWhole = 1_000_000
	checkedSample   = 100_000
	checkSeed       = 1
)

// checkTable opens the file of a solution again, and holds its blocks against their checksums and its
// labels against those one move on. It says which labels.
func checkTable(ctx context.Context, path string, solved *dst.Solution[dst.Board]) (checked string, _ error) {
	file, err := store.OpenFile(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if err := file.CheckBlocks(ctx); err != nil {
		return "", err
	}
	opts := []dst.Option{dst.WithArchive(file)}
	if solved.Settings().Symmetry {
		opts = append(opts, dst.WithSymmetry())
	}
	table, err := dst.Solve(ctx, solved.Game(), opts...)
	if err != nil {
		return "", err
	}
	if table.Totals().Islands > maxCheckedWhole {
		return "a sample of " + words.Number(checkedSample) + " labels", checkSample(ctx, table)
	}
	return "every label", checkWhole(ctx, table)
}

func checkWhole(ctx context.Context, table *dst.Solution[dst.Board]) error {
	verification, err := crosscheck.Verify(ctx, table, 0)
	if err != nil || verification.Wrong == 0 {
		return err
	}
	return errors.New(verification.Faults[0])
}

func checkSample(ctx context.Context, table *dst.Solution[dst.Board]) error {
	options := crosscheck.Options{Solvers: []string{"dst"}, Sample: checkedSample, Seed: checkSeed}
	report, err := crosscheck.Run(ctx, table, options)
	switch {
	case err != nil || report.Status() == crosscheck.Agree:
		return err
	case len(report.Disagreements) == 0:
		return errors.New(report.String())
	}
	first := report.Disagreements[0]
	return fmt.Errorf("at %s: %s", first.Island.Name(), first.Claims[0].Fault)
}
