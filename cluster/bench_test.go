//go:build linux

package cluster_test

import "testing"

// BenchmarkAgainstALocalSolve gives the CPU time of two single-core workers as a multiple of crab solve's.
func BenchmarkAgainstALocalSolve(b *testing.B) {
	b.Run("index", func(b *testing.B) { compareCPU(b, "connect4:cols=6,rows=4", "94,910,577", false) })
	b.Run("no index", func(b *testing.B) { compareCPU(b, "four:cols=5,rows=5", "69,763,700", false) })
	b.Run("no index on S3", func(b *testing.B) { compareCPU(b, "four:cols=5,rows=5", "69,763,700", true) })
}

func compareCPU(b *testing.B, spec, positions string, isOnS3 bool) {
	seconds := func(p *process) float64 { return (p.ProcessState.UserTime() + p.ProcessState.SystemTime()).Seconds() }
	var local, workers, client float64
	for b.Loop() {
		f := newFarm(b)
		if isOnS3 {
			f.useS3()
		}
		solve := start(b, "crab", nil, "solve", spec, "--symmetry", "-o", f.output)
		solve.exits(b, 0)
		local += seconds(solve)
		f.env = append(f.env, "GOMAXPROCS=1")
		both := []*process{f.worker("crab-cluster"), f.worker("crab-cluster")}
		solve = f.solve(spec, "--symmetry")
		solve.exits(b, 0, positions)
		client += seconds(solve)
		for _, w := range both {
			w.kill()
			workers += seconds(w)
		}
	}
	b.ReportMetric(local/float64(b.N), "local-CPU-s")
	b.ReportMetric(workers/local, "workers/local")
	b.ReportMetric(client/local, "client/local")
}
