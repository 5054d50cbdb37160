// Package jupyter speaks the kernel's side of the Jupyter messaging protocol
// (https://jupyter-client.readthedocs.io/en/stable/messaging.html).
package jupyter

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log"
	"strings"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"

	"github.com/crab/crab/kernel/internal/eval"
)

const (
	queueLength = 4096
	// lastCellTime is how long a shutdown waits to report on the running cell.
	lastCellTime = time.Second
)

// Server connects Jupyter's clients to an engine. Cells run one at a time;
// questions about code, and the control channel, do not wait for them.
type Server struct {
	engine  eval.Engine
	log     *log.Logger
	session *session

	shell, control, stdin, iopub, heartbeat *socket
	publisher                               *publisher

	cells, questions chan *message
	shutdown         chan *message
	stopping         chan struct{}
	history          history
	inputs           inputs

	// These belong to the goroutine that runs cells.
	count       int
	lastVisible *message

	mu        sync.Mutex
	running   *message
	interrupt context.CancelFunc
}

// Listen opens the ports of a connection. Messages that are dropped are
// reported to the log. The caller must go on to call [Server.Serve].
func Listen(c Connection, engine eval.Engine, log *log.Logger) (*Server, error) {
	hash, err := c.hash()
	if err != nil {
		return nil, err
	}
	s := &Server{
		engine: engine, log: log,
		session: &session{id: rand.Text(), key: []byte(c.Key), hash: hash},
		cells:   make(chan *message, queueLength), questions: make(chan *message, queueLength),
		shutdown: make(chan *message, 1), stopping: make(chan struct{}),
		inputs: inputs{turn: make(chan struct{}, 1)},
	}
	s.publisher = &publisher{topics: map[*peer][]string{}, welcome: func(topic string) frames {
		wire, _ := s.session.encode(frames{[]byte(topic)}, "iopub_welcome", nil, object{"subscription": topic})
		return wire
	}}
	s.shell, s.control, s.stdin = s.router(s.onShell), s.router(s.onControl), s.router(s.inputs.receive)
	s.iopub = &socket{kind: zmq4.Pub, receive: s.publisher.receive, leave: s.publisher.leave}
	s.heartbeat = &socket{kind: zmq4.Rep, receive: func(p *peer, ping frames) { p.send(ping) }}
	ports := []int{c.IOPubPort, c.StdinPort, c.HeartbeatPort, c.ShellPort, c.ControlPort}
	for i, socket := range s.sockets() {
		socket.maxPending = maxPending
		if socket.listener, err = c.listen(ports[i]); err != nil {
			for _, opened := range s.sockets()[:i] {
				opened.close()
			}
			return nil, fmt.Errorf("cannot listen for Jupyter: %w", err)
		}
	}
	return s, nil
}

func (s *Server) sockets() []*socket {
	return []*socket{s.iopub, s.stdin, s.heartbeat, s.shell, s.control}
}

// router makes a socket that passes on only the messages that are properly signed.
func (s *Server) router(handle func(*message)) *socket {
	router := &socket{kind: zmq4.Router}
	router.receive = func(p *peer, wire frames) {
		m, err := s.session.decode(wire)
		if err != nil {
			s.log.Printf("ignored a message: %v", err)
			return
		}
		m.socket, m.from = router, p
		handle(m)
	}
	return router
}

// Serve answers clients until one asks for a shutdown or ctx ends. It then
// closes the engine and the ports.
func (s *Server) Serve(ctx context.Context) error {
	connections, disconnect := context.WithCancel(context.WithoutCancel(ctx))
	defer disconnect()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	s.publishStatus(nil, "starting")
	for _, socket := range s.sockets() {
		go socket.accept(connections)
	}
	go work(ctx, s.questions, s.answer)
	cellsDone := make(chan struct{})
	go func() {
		defer close(cellsDone)
		work(ctx, s.cells, s.execute)
	}()

	var request *message
	select {
	case request = <-s.shutdown:
	case <-ctx.Done():
	}
	stop()
	close(s.stopping)
	err := s.engine.Close()
	select {
	case <-cellsDone:
	case <-time.After(lastCellTime):
	}
	if request != nil { // the reply promises that everything has been cleared away
		s.respond(request, func() (object, error) {
			var content struct{ Restart bool }
			err := json.Unmarshal(request.content, &content)
			return object{"restart": content.Restart}, err
		})
	}
	for _, socket := range s.sockets() {
		socket.close()
	}
	return err
}

func work(ctx context.Context, queue <-chan *message, handle func(context.Context, *message)) {
	for ctx.Err() == nil {
		select {
		case m := <-queue:
			handle(ctx, m)
		case <-ctx.Done():
		}
	}
}

// Interrupt stops the running cell, if there is one.
func (s *Server) Interrupt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.interrupt != nil {
		s.interrupt()
	}
}

func (s *Server) onShell(m *message) {
	switch m.kind {
	case "execute_request":
		s.enqueue(s.cells, m)
	case "complete_request", "inspect_request", "is_complete_request", "history_request":
		s.enqueue(s.questions, m)
	case "comm_info_request":
		s.respond(m, func() (object, error) { return object{"comms": object{}}, nil })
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
		s.respond(m, func() (object, error) { return kernelInfo(), nil })
	case m.kind == "interrupt_request":
		s.Interrupt()
		s.respond(m, func() (object, error) { return object{}, nil })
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
		if content, err = handle(); err != nil {
			return newFailure("BadRequest", err.Error())
		}
		return nil
	})
	if failure != nil {
		content = errorReply(failure)
	}
	s.reply(m, content)
	s.idle(m)
}

// reply answers a request, with the status "ok" unless the content has another.
func (s *Server) reply(m *message, content object) {
	if content["status"] == nil {
		content["status"] = "ok"
	}
	wire, _ := s.session.encode(m.route, strings.TrimSuffix(m.kind, "_request")+"_reply", m, content)
	if !m.from.send(wire) && m.from.identity != "" {
		m.socket.sendTo(m.from.identity, wire) // the client may have reconnected
	}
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
			failure = newFailure("KernelError", fmt.Sprintf("a fault in the kernel: %v", cause))
		}
	}()
	return call()
}

func newFailure(name, text string) *eval.Failure {
	return &eval.Failure{Name: name, Message: text}
}

func errorContent(f *eval.Failure) object {
	trace := f.Trace
	if len(trace) == 0 {
		trace = []string{f.Message}
	}
	return object{"ename": f.Name, "evalue": f.Message, "traceback": trace}
}

func errorReply(f *eval.Failure) object {
	content := errorContent(f)
	content["status"] = "error"
	return content
}
