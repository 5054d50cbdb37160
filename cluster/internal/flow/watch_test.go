package flow

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
	"google.golang.org/grpc"

	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/testutil/oracle"
)

// idleServer has no worker, and a job that ends all the same after some time.
type idleServer struct {
	client.Client
	lasts   time.Duration
	queries int
}

type idleService struct {
	workflowservice.WorkflowServiceClient
}

type idleRun struct {
	client.WorkflowRun
	lasts time.Duration
}

func (*idleServer) WorkflowService() workflowservice.WorkflowServiceClient { return idleService{} }

func (idleService) DescribeWorkflowExecution(context.Context, *workflowservice.DescribeWorkflowExecutionRequest,
	...grpc.CallOption,
) (*workflowservice.DescribeWorkflowExecutionResponse, error) {
	return &workflowservice.DescribeWorkflowExecutionResponse{}, nil
}

func (*idleServer) DescribeTaskQueue(context.Context, string, enums.TaskQueueType,
) (*workflowservice.DescribeTaskQueueResponse, error) {
	return &workflowservice.DescribeTaskQueueResponse{}, nil
}

func (s *idleServer) QueryWorkflow(context.Context, string, string, string, ...any) (converter.EncodedValue, error) {
	s.queries++
	return nil, errors.New("no worker")
}

func (s *idleServer) GetWorkflow(context.Context, string, string) client.WorkflowRun {
	return idleRun{lasts: s.lasts}
}

func (r idleRun) Get(context.Context, any) error {
	time.Sleep(r.lasts)
	return nil
}

// The clock of this test is not the machine's.
func TestProgressIsAskedForSeldomAndDelaysNothing(t *testing.T) {
	for _, lasts := range []time.Duration{10 * time.Millisecond, time.Minute + time.Millisecond} {
		synctest.Test(t, func(t *testing.T) {
			server, began := &idleServer{lasts: lasts}, time.Now()
			noticed := lasts
			f := &Follower{Client: &Link{Client: server}, Say: func(message string) {
				if strings.Contains(message, "waiting for a worker") {
					noticed = time.Since(began)
				}
			}}
			if _, err := f.outlastOutages(t.Context(), "job"); err != nil || time.Since(began) != lasts {
				t.Errorf("a job of %v ends after %v: %v", lasts, time.Since(began), err)
			}
			if want := int(lasts / (2 * time.Second)); server.queries != want || noticed > 2*time.Second {
				t.Errorf("%d queries, want %d; the notice came after %v", server.queries, want, noticed)
			}
		})
	}
}

func TestATaskThatIsAWholeStepShowsItsOwnProgress(t *testing.T) {
	beating := func(report *progress.Report) *workflow.PendingActivityInfo {
		details := oracle.Must(converter.GetDefaultDataConverter().ToPayloads(report))
		return &workflow.PendingActivityInfo{HeartbeatDetails: details}
	}
	staged := beating(&progress.Report{Stage: "reversing bridges", Done: 1, Total: 4, Elapsed: time.Second})
	got := loneProgress([]*workflow.PendingActivityInfo{staged})
	if got == nil || got.String() != "reversing bridges on one worker: 25% (1 a second, 3s left)" {
		t.Errorf("got %v", got)
	}
	for i, tasks := range [][]*workflow.PendingActivityInfo{
		nil, {{}}, {beating(nil)}, {beating(&progress.Report{Done: 1})}, {staged, staged},
	} {
		if got := loneProgress(tasks); got != nil {
			t.Errorf("case %d: got %v", i, got)
		}
	}
}
