//go:build linux

package cluster_test

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"go.temporal.io/api/history/v1"

	"github.com/crab/crab/internal/testutil/oracle"
)

// manualsHistory is the number of events at which the manual says that the workflow continues as new.
var manualsHistory = sync.OnceValue(func() int64 {
	manual := string(oracle.Must(os.ReadFile("../docs/cluster.md")))
	figure := regexp.MustCompile(`continues\s+as\s+new[^.\d]*([\d,]+)\s+events`).FindStringSubmatch(manual)[1]
	return oracle.Must(strconv.ParseInt(strings.ReplaceAll(figure, ",", ""), 10, 64))
})

// checkContinueAsNew holds an event of a real run against the manual's figure.
func checkContinueAsNew(t *testing.T, event *history.HistoryEvent) {
	t.Helper()
	figure := manualsHistory()
	turn := event.GetWorkflowTaskStartedEventAttributes()
	if turn.GetSuggestContinueAsNew() && event.GetEventId() < figure {
		t.Fatalf("Temporal suggests continuing as new at event %d, and the manual says %d", event.GetEventId(), figure)
	}
	if task := event.GetActivityTaskScheduledEventAttributes(); task.GetWorkflowTaskCompletedEventId() > figure+1 {
		t.Fatalf("a task is handed out at event %d, and the manual says %d", event.GetEventId(), figure)
	}
}
