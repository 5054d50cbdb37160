// Package jupyter speaks the kernel's side of the Jupyter messaging protocol
// (https://jupyter-client.readthedocs.io/en/stable/messaging.html).
//
// From the bottom up: a peer is one client's connection (peer.go), a socket is a port with its peers (socket.go,
// publisher.go), and a message is checked and signed (message.go). The server (server.go) hands each request
// (requests.go) to what runs cells (execute.go, output.go, input.go) or answers questions (questions.go, history.go).
package jupyter

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log"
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

// Server connects Jupyter's clients to an evaluator. Cells run one at a time;
// questions about code, and the control channel, do not wait for them.
type Server struct {
	evaluator eval.Evaluator
	log       *log.Logger
	session   *session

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
func Listen(c Connection, evaluator eval.Evaluator, log *log.Logger) (*Server, error) {
	hash, err := c.hash()
	if err != nil {
		return nil, err
	}
	s := &Server{
		evaluator: evaluator, log: log,
		session: &session{id: rand.Text(), key: []byte(c.Key), hash: hash},
		cells:   make(chan *message, queueLength), questions: make(chan *message, queueLength),
		shutdown: make(chan *message, 1), stopping: make(chan struct{}),
		inputs: inputs{asking: make(chan struct{}, 1)},
	}
	s.publisher = &publisher{topics: map[*peer][]string{}, welcome: func(topic string) frames {
		wire, _ := s.session.encode(frames{[]byte(topic)}, "iopub_welcome", nil, object{"subscription": topic})
		return wire
	}}
	s.shell = s.router(s.onShell)
	s.control = s.router(s.onControl)
	s.stdin = s.router(s.inputs.receive)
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
// closes the evaluator and the ports.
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
	err := s.evaluator.Close()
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

// work handles the messages of a queue one at a time, until ctx ends.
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
