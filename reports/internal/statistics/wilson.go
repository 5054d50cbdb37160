package statistics

import "math"

// Interval is a range of shares, each from 0 to 1.
type Interval struct{ Low, High float64 }

// Wilson is the 95% score interval for the chance of what happened so many times in so many trials.
func Wilson(times, trials int) Interval {
	const z = 1.959964
	if trials == 0 {
		return Interval{0, 1}
	}
	k, n := float64(times), float64(trials)
	middle := (k + z*z/2) / (n + z*z)
	reach := z * math.Sqrt(k*(n-k)/n+z*z/4) / (n + z*z)
	return Interval{rounded(middle - reach), rounded(middle + reach)}
}

// rounded keeps six decimals, so that the ends are exactly 0 and 1, and every processor gives the same.
func rounded(share float64) float64 { return math.Abs(math.Round(share*1e6) / 1e6) }
