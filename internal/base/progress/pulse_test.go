package progress_test

import (
	"testing"

	"github.com/crab/crab/internal/base/progress"
)

func TestAMeterBeatsThoughItsCountStandsStill(t *testing.T) {
	var pulse progress.Pulse
	meter := progress.Start(progress.WithPulse(t.Context(), &pulse), "sorting", 0)
	for name, call := range map[string]func(){
		"Update": func() { _ = meter.Update(0) }, "Err": func() { _ = meter.Err() }, "Beat": meter.Beat,
	} {
		if pulse.Take() {
			t.Errorf("a beat before %s", name)
		}
		call()
		if !pulse.Take() {
			t.Errorf("no beat after %s", name)
		}
	}
}
