package flow

import (
	"bytes"
	"compress/gzip"
	"log/slog"
	"os"
	"testing"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/crab/crab/internal/testutil/oracle"
)

// The histories are what "temporal workflow show -o json" gave for the three runs in which version 0.1.0 solved
// quixo:size=3, on a server with limit.historyCount.suggestContinueAsNew=150. The host and the store are renamed.
func TestTheReleasesHistoriesReplay(t *testing.T) {
	for _, run := range []string{"first", "middle", "last"} {
		packed := oracle.Must(os.ReadFile("testdata/0.1.0-" + run + ".json.gz"))
		text := oracle.Must(gzip.NewReader(bytes.NewReader(packed)))
		history := oracle.Must(client.HistoryFromJSON(text, client.HistoryJSONOptions{}))
		replayer := worker.NewWorkflowReplayer()
		replayer.RegisterWorkflowWithOptions(solve, workflow.RegisterOptions{Name: workflowName})
		quiet := log.NewStructuredLogger(slog.New(slog.DiscardHandler))
		if err := replayer.ReplayWorkflowHistory(quiet, history); err != nil {
			t.Errorf("the %s run: %v", run, err)
		}
	}
}
