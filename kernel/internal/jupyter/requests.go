package jupyter

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/crab/crab/kernel/internal/eval"
)

func (s *Server) onShell(m *message) {
	switch m.kind {
	case "execute_request":
		s.enqueue(s.cells, m)
	case "complete_request", "inspect_request", "is_complete_request", "history_request":
		s.enqueue(s.questions, m)
	case "comm_info_request":
		s.respondWith(m, object{"comms": object{}})
	case "comm_open": // there are no targets, which the protocol says by closing
		var content struct {
			ID string `json:"comm_id"`
		}
		s.publishStatus(m, "busy")
		if json.Unmarshal(m.content, &content) == nil {
			s.publish(m, "comm_close", object{"comm_id": content.ID, "data": object{}})
		}
		s.idle(m)
	default:
		s.onControl(m)
	}
}

func (s *Server) onControl(m *message) {
	switch {
	case m.kind == "kernel_info_request":
		s.respondWith(m, kernelInfo())
	case m.kind == "interrupt_request":
		s.Interrupt()
		s.respondWith(m, object{})
	case m.kind == "shutdown_request":
		s.enqueue(s.shutdown, m)
	case strings.HasSuffix(m.kind, "_request"):
		s.respond(m, func() (object, error) { return nil, fmt.Errorf("%s is not supported on this channel", m.kind) })
	default:
		s.publishStatus(m, "busy")
		s.idle(m)
	}
}

func (s *Server) enqueue(queue chan<- *message, m *message) {
	select {
	case queue <- m:
	case <-s.stopping:
	}
}

// respond replies to a request other than a cell with what handle returns.
func (s *Server) respond(m *message, handle func() (object, error)) {
	s.publishStatus(m, "busy")
	var content object
	failure := guard(func() *eval.Failure {
		var err error
		content, err = handle()
		return badRequest(err)
	})
	if failure != nil {
		content = errorReply(failure)
	}
	s.reply(m, content)
}

func (s *Server) respondWith(m *message, content object) {
	s.respond(m, func() (object, error) { return content, nil })
}

// reply answers and ends a request, with the status "ok" unless the content has another.
func (s *Server) reply(m *message, content object) {
	if content["status"] == nil {
		content["status"] = "ok"
	}
	wire, _ := s.session.encode(m.route, strings.TrimSuffix(m.kind, "_request")+"_reply", m, content)
	if !m.from.send(wire) && m.from.identity != "" {
		m.socket.sendTo(m.from.identity, wire) // the client may have reconnected
	}
	s.idle(m)
}

func (s *Server) publish(parent *message, kind string, content object) {
	wire, _ := s.session.encode(frames{[]byte("kernel." + s.session.id + "." + kind)}, kind, parent, content)
	s.publisher.publish(wire)
}

func (s *Server) publishStatus(parent *message, state string) {
	s.publish(parent, "status", object{"execution_state": state})
}

// idle ends a request. Front ends show the latest status, whatever its parent,
// so a cell that is still running says so again.
func (s *Server) idle(m *message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.publishStatus(m, "idle")
	if s.running != nil {
		s.publishStatus(s.running, "busy")
	}
}

// guard turns a panic into a failure, so that a fault costs one request and not
// the notebook's variables.
func guard(call func() *eval.Failure) (failure *eval.Failure) {
	defer func() {
		if cause := recover(); cause != nil {
			failure = eval.NewFailure("KernelError", fmt.Sprintf("a fault in the kernel: %v", cause))
		}
	}()
	return call()
}

// badRequest is nil for a nil error.
func badRequest(err error) *eval.Failure {
	if err == nil {
		return nil
	}
	return eval.NewFailure("BadRequest", err.Error())
}

func errorContent(f *eval.Failure) object {
	return object{"ename": f.Name, "evalue": f.Message, "traceback": f.Trace}
}

func errorReply(f *eval.Failure) object {
	content := errorContent(f)
	content["status"] = "error"
	return content
}
