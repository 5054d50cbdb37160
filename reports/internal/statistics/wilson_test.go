package statistics_test

import (
	"math"
	"testing"

	"github.com/crab/crab/reports/internal/statistics"
)

// An end of Wilson's interval is a chance from which the observed share lies 1.96 standard deviations away.
func TestWilsonSolvesItsEquation(t *testing.T) {
	for _, c := range [][2]int{{81, 263}, {15, 148}, {1, 29}, {5, 10}} {
		interval, n := statistics.Wilson(c[0], c[1]), float64(c[1])
		for p, want := range map[float64]float64{interval.Low: 1.96, interval.High: -1.96} {
			if z := (float64(c[0])/n - p) / math.Sqrt(p*(1-p)/n); math.Abs(z-want) > 0.001 {
				t.Errorf("%d of %d: the end %v is %v deviations away", c[0], c[1], p, z)
			}
		}
	}
	if none, all := statistics.Wilson(0, 20), statistics.Wilson(20, 20); none.Low != 0 || all.High != 1 {
		t.Errorf("got %v for none, and %v for all", none, all)
	}
}
