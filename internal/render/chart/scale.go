package chart

import (
	"math"
	"slices"

	"github.com/crab/crab/internal/base/words"
)

// Scale is the upright axis of [Lines]. The zero Scale is linear, from 0 to the highest value.
type Scale struct {
	// LogBase, unless it is 0, makes it logarithmic, with ticks at powers of this.
	// A value that is not positive then lies at the bottom.
	LogBase float64
	// Top is a value that it reaches even if no point does, such as 1 for shares.
	Top float64
	// Name writes the value of a tick. The default writes a plain number.
	Name func(float64) string
}

func (s Scale) name(tick float64) string {
	switch {
	case s.Name != nil:
		return s.Name(tick)
	case tick == math.Trunc(tick):
		return words.Number(int64(tick))
	}
	return words.Decimal(tick)
}

// axis is a scale with its ticks, of which there are at least two.
type axis struct {
	ticks []float64
	isLog bool
}

// share is how far up the axis a value lies, from 0 to 1.
func (a axis) share(value float64) float64 {
	low, high := a.ticks[0], a.ticks[len(a.ticks)-1]
	value = max(value, low)
	if a.isLog {
		return math.Log(value/low) / math.Log(high/low)
	}
	return (value - low) / (high - low)
}

// slack keeps the noise of binary fractions from adding a tick.
const slack = 1e-9

// cover chooses round ticks between which the values lie.
func (s Scale) cover(values []float64) axis {
	values = slices.DeleteFunc(append(values, s.Top), func(value float64) bool { return value <= 0 })
	if len(values) == 0 {
		values = []float64{1}
	}
	highest := slices.Max(values)
	if s.LogBase != 0 {
		return axis{ticks: powers(s.LogBase, slices.Min(values), highest), isLog: true}
	}
	step := roundStep(highest)
	var ticks []float64
	for i := range int(math.Ceil(highest/step-slack)) + 1 {
		ticks = append(ticks, step*float64(i))
	}
	return axis{ticks: ticks}
}

// powers is those of the base from below the lowest value to above the highest, or every so many of them.
func powers(base, lowest, highest float64) (ticks []float64) {
	const maxSteps = 8
	first := math.Floor(math.Log(lowest)/math.Log(base) + slack)
	last := max(math.Ceil(math.Log(highest)/math.Log(base)-slack), first+1)
	stride := math.Ceil((last - first) / maxSteps)
	for exponent := first; exponent < last+stride; exponent += stride {
		ticks = append(ticks, math.Pow(base, exponent))
	}
	return ticks
}
