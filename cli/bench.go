package cli

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crab/crab/internal/base/words"
)

var workloads = []string{"connect4:cols=5,rows=5", "quixo:size=4,starts=all", "chess:material=KQvKR"}

func (a *app) benchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench [GAME...]",
		Short: "Time whole solves on this machine",
		Long: `bench runs "crab solve GAME --symmetry -o FILE.crab" as a process of its own, and gives the run with the
median CPU time. By default the games are ` + strings.Join(workloads, ", ") + ".",
		Example:           "  crab bench\n  crab bench connect4:cols=5,rows=5 --workers 1 --against \"other-solver connect4\"",
		ValidArgsFunction: a.completeGame,
	}
	runs := cmd.Flags().Uint("runs", 3, "how often to run each")
	var workers uint
	addWorkersFlag(cmd.Flags(), &workers)
	against := cmd.Flags().String("against", "", "a command to run in turn with each solve, for a ratio of CPU times that a noisy machine does not spoil")
	cmd.RunE = func(cmd *cobra.Command, specs []string) error {
		self, err := os.Executable()
		if err != nil {
			return err
		}
		dir, err := os.MkdirTemp("", "crab-bench-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		if len(specs) == 0 {
			specs = workloads
		}
		table := filepath.Join(dir, "table.crab")
		for _, spec := range specs {
			solve := []string{self, "solve", spec, "--symmetry", "--workers", fmt.Sprint(workers), "-o", table}
			line, err := a.bench(cmd.Context(), spec, max(int(*runs), 1), solve, strings.Fields(*against))
			if err != nil {
				return err
			}
			info, err := os.Stat(table)
			if err != nil {
				return err
			}
			a.status.Clear()
			fmt.Fprintf(a.stdout, "%s: %s, a file of %s bytes\n", words.Visible(spec), line, words.Number(info.Size()))
		}
		return nil
	}
	return cmd
}

type timing struct {
	wall, cpu time.Duration
	peak      int64
}

func timed(ctx context.Context, command []string) (timing, error) {
	cmd, began := exec.CommandContext(ctx, command[0], command[1:]...), time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		return timing{}, fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, out)
	}
	return timing{time.Since(began), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), peakMemory(cmd.ProcessState)}, nil
}

func (a *app) bench(ctx context.Context, spec string, runs int, solve, against []string) (string, error) {
	var timings []timing
	var ratios []float64
	for run := range runs {
		a.status.Show(fmt.Sprintf("%s: run %d of %d", words.Visible(spec), run+1, runs))
		ours, err := timed(ctx, solve)
		if timings = append(timings, ours); err == nil && len(against) > 0 {
			var theirs timing
			theirs, err = timed(ctx, against)
			ratios = append(ratios, ours.cpu.Seconds()/theirs.cpu.Seconds())
		}
		if err != nil {
			return "", err
		}
	}
	slices.SortFunc(timings, func(a, b timing) int { return int((a.cpu - b.cpu).Milliseconds()) })
	median := timings[runs/2]
	line := fmt.Sprintf("%s, %s of CPU", words.Duration(median.wall), words.Duration(median.cpu))
	if slices.Sort(ratios); len(ratios) > 0 {
		line += fmt.Sprintf(" (%.2f times that of %s)", ratios[runs/2], filepath.Base(against[0]))
	}
	if median.peak > 0 {
		line += ", " + words.Bytes(median.peak)
	}
	return line, nil
}
