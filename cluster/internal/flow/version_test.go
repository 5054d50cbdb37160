package flow

import (
	"testing"
	"time"
)

// The text is that of a worker of version 0.1.0.
func TestTheReleasesRefusalGetsAWayForward(t *testing.T) {
	refusal := "worker w is refused: it is of version 0.1.0+a0c21cec, and the job of 0.2.0+1234abcd"
	if got := withWayForward(refusal); got != refusal+"; replace that worker with one of version 0.2.0+1234abcd" {
		t.Errorf("got %s", got)
	}
}

func TestManyRefusedTasksComeBackAFewAtATime(t *testing.T) {
	var gate versionGate
	now, inSecond := time.Now(), map[time.Duration]int{}
	for range maxPending {
		inSecond[gate.nextDelay(now).Truncate(time.Second)]++
	}
	for second, count := range inSecond {
		if count > 20 || second > 0 && count > 4 {
			t.Errorf("%d tasks come back after %v", count, second)
		}
	}
	if delay := gate.nextDelay(now.Add(time.Hour)); delay != 0 {
		t.Errorf("a single task is put off by %v", delay)
	}
}
