package jupyter

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/crab/crab/kernel/internal/eval"
)

// arrivalTime is how long a failed cell waits for the cells sent along with it.
const arrivalTime = 50 * time.Millisecond

type executeRequest struct {
	Code            string            `json:"code"`
	Silent          bool              `json:"silent"`
	StoreHistory    bool              `json:"store_history"`
	AllowStdin      bool              `json:"allow_stdin"`
	StopOnError     bool              `json:"stop_on_error"`
	UserExpressions map[string]string `json:"user_expressions"`
}

func (s *Server) execute(ctx context.Context, m *message) {
	ctx, interrupt := context.WithCancel(ctx)
	defer interrupt()
	s.setRunning(m, interrupt)
	s.publishStatus(m, "busy")

	request := executeRequest{StoreHistory: true, StopOnError: true}
	var content object
	failure := badRequest(json.Unmarshal(m.content, &request))
	if failure == nil {
		content, failure = s.runCell(ctx, m, request)
	}

	aborted := 0
	if failure != nil {
		content = errorReply(failure)
	}
	if failure != nil && !request.Silent {
		// The queue is measured before anyone hears of the failure, so a cell
		// that is sent in answer to it always runs.
		if request.StopOnError {
			time.Sleep(arrivalTime)
			aborted = len(s.cells)
		}
		s.publish(m, "error", errorContent(failure))
	}
	content["execution_count"] = s.count
	s.setRunning(nil, nil)
	s.reply(m, content)
	for range aborted {
		s.respondWith(<-s.cells, object{"status": "aborted", "execution_count": s.count})
	}
}

func (s *Server) setRunning(m *message, interrupt context.CancelFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.running, s.interrupt = m, interrupt
}

// helpRequest matches "?name" and "name?", which are not Go.
var helpRequest = regexp.MustCompile(`^\s*(\?+\s*[\pL\pN_.]+|[\pL\pN_.]+\?+)\s*$`)

func (s *Server) runCell(ctx context.Context, m *message, request executeRequest) (object, *eval.Failure) {
	stored := request.StoreHistory && !request.Silent
	if stored {
		s.count++
		s.history.add(request.Code)
	}
	if !request.Silent {
		s.lastVisible = m
		s.publish(m, "execute_input", object{"code": request.Code, "execution_count": s.count})
	}
	payload := []object{}
	failure := guard(func() *eval.Failure {
		if helpRequest.MatchString(request.Code) {
			payload = append(payload, s.helpPage(ctx, strings.Trim(request.Code, "? \t\r\n")))
			return nil
		}
		result, failure := s.evaluate(ctx, m, request)
		if failure == nil && stored {
			s.history.setOutput(result)
		}
		return failure
	})
	if failure != nil {
		return nil, failure
	}
	values := object{}
	for _, name := range slices.Sorted(maps.Keys(request.UserExpressions)) {
		result, failure := s.evaluate(ctx, m, executeRequest{Code: request.UserExpressions[name], Silent: true})
		value := dataContent(result)
		value["status"] = "ok"
		if failure != nil {
			value = errorReply(failure)
		}
		values[name] = value
	}
	return object{"payload": payload, "user_expressions": values}, nil
}

// evaluate gives code to the evaluator, and returns the value of its last expression.
func (s *Server) evaluate(ctx context.Context, m *message, request executeRequest) (eval.Data, *eval.Failure) {
	if strings.TrimSpace(request.Code) == "" { // how front ends ask for the count
		return eval.Data{}, nil
	}
	ctx, end := context.WithCancel(ctx)
	defer end()
	out := &output{server: s, parent: s.lastVisible, count: s.count, muted: request.Silent, cell: ctx}
	if request.AllowStdin {
		out.asker = m
	}
	failure := guard(func() *eval.Failure {
		return s.evaluator.Execute(ctx, eval.Cell{Code: request.Code, Count: s.count}, out)
	})
	return out.finish(), failure
}

func (s *Server) helpPage(ctx context.Context, name string) object {
	text := cmp.Or(s.evaluator.Inspect(ctx, name, len(name)), "Nothing is known of "+name+".")
	return object{"source": "page", "start": 0, "data": object{"text/plain": text}}
}
