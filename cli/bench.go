package cli

import (
	"cmp"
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

type benchFlags struct {
	*app
	runs, workers uint
	against       string
}

func (a *app) benchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench [GAME...]",
		Short: "Time whole solves on this machine",
		Long: `bench runs "crab solve GAME --symmetry -o FILE.crab" as a process of its own, and gives the run with the
median CPU time. By default the games are ` + strings.Join(workloads, ", ") + ".",
		Example: `  crab bench
  crab bench connect4:cols=5,rows=5 --workers 1 --against "other-solver connect4"`,
		ValidArgsFunction: a.completeGame,
	}
	f := &benchFlags{app: a}
	cmd.Flags().UintVar(&f.runs, "runs", 3, "how often to run each")
	addWorkersFlag(cmd.Flags(), &f.workers)
	cmd.Flags().StringVar(&f.against, "against", "",
		"a command to run in turn with each solve, for a ratio of CPU times that a noisy machine does not spoil")
	cmd.RunE = f.run
	return cmd
}

func (f *benchFlags) run(cmd *cobra.Command, specs []string) error {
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
		solve := []string{self, "solve", spec, "--symmetry", "--workers", fmt.Sprint(f.workers), "-o", table}
		line, err := f.measure(cmd.Context(), spec, solve)
		if err != nil {
			return err
		}
		info, err := os.Stat(table)
		if err != nil {
			return err
		}
		f.status.Clear()
		fmt.Fprintf(f.stdout, "%s: %s, a file of %s bytes\n", words.Visible(spec), line, words.Number(info.Size()))
	}
	return nil
}

type timing struct {
	wall, cpu time.Duration
	peak      int64
}

func timed(ctx context.Context, command []string) (timing, error) {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	began := time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		return timing{}, fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, out)
	}
	state := cmd.ProcessState
	return timing{wall: time.Since(began), cpu: state.UserTime() + state.SystemTime(), peak: peakMemory(state)}, nil
}

// measure runs a solve several times, and words the median.
func (f *benchFlags) measure(ctx context.Context, spec string, solve []string) (string, error) {
	runs := max(int(f.runs), 1)
	against := strings.Fields(f.against)
	var timings []timing
	var ratios []float64
	for run := range runs {
		f.status.Show(fmt.Sprintf("%s: run %d of %d", words.Visible(spec), run+1, runs))
		ours, err := timed(ctx, solve)
		timings = append(timings, ours)
		if err == nil && len(against) > 0 {
			var theirs timing
			theirs, err = timed(ctx, against)
			ratios = append(ratios, ours.cpu.Seconds()/theirs.cpu.Seconds())
		}
		if err != nil {
			return "", err
		}
	}
	slices.SortFunc(timings, func(a, b timing) int { return cmp.Compare(a.cpu, b.cpu) })
	median := timings[runs/2]
	line := fmt.Sprintf("%s, %s of CPU", words.Duration(median.wall), words.Duration(median.cpu))
	if len(ratios) > 0 {
		slices.Sort(ratios)
		line += fmt.Sprintf(" (%.2f times that of %s)", ratios[runs/2], filepath.Base(against[0]))
	}
	if median.peak > 0 {
		line += ", " + words.Bytes(median.peak)
	}
	return line, nil
}
