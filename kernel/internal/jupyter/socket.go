package jupyter

import (
	"context"
	"errors"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
)

const (
	maxPending = 128 << 20 // bytes that a client may leave unread
	lingerTime = 500 * time.Millisecond
	retryTime  = 10 * time.Millisecond
)

// socket is a listening ZeroMQ socket. It uses zmq4's connections and not its
// sockets, which greet and write to one client at a time, so that a silent
// client stalls all, and which route by identity, which clients may share.
type socket struct {
	listener   net.Listener
	kind       zmq4.SocketType
	maxPending int
	// receive is called by a goroutine for each peer.
	receive func(*peer, frames)
	// leave, if set, is called after a peer's last message.
	leave func(*peer)

	mu      sync.Mutex
	peers   []*peer // oldest first
	writers sync.WaitGroup
	closed  bool
}

// accept serves clients until the listener is closed. Cancelling ctx drops them.
func (s *socket) accept(ctx context.Context) {
	for {
		conn, err := s.listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil: // out of file descriptors, for now
			time.Sleep(retryTime)
		default:
			go s.serve(ctx, conn)
		}
	}
}

func (s *socket) serve(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	p, err := handshake(conn, s.kind, s.maxPending)
	if err != nil || !s.add(p) {
		return
	}
	defer s.remove(p)
	for {
		message, err := p.conn.RecvMsg()
		if err != nil {
			return
		}
		s.receive(p, message.Frames)
	}
}

func (s *socket) add(p *peer) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		s.peers = append(s.peers, p)
		s.writers.Go(p.write)
	}
	return !s.closed
}

func (s *socket) remove(p *peer) {
	p.finish()
	if s.leave != nil {
		s.leave(p)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.peers = slices.DeleteFunc(s.peers, func(other *peer) bool { return other == p })
}

// sendTo sends to the newest peer with an identity, and reports whether there is one.
func (s *socket) sendTo(identity string, message frames) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range slices.Backward(s.peers) {
		if p.identity == identity && p.send(message) {
			return true
		}
	}
	return false
}

// close stops listening, and gives queued messages a moment to leave.
func (s *socket) close() {
	_ = s.listener.Close()
	s.mu.Lock()
	s.closed = true
	for _, p := range s.peers {
		_ = p.link.SetWriteDeadline(time.Now().Add(lingerTime))
		p.finish()
	}
	s.mu.Unlock()
	s.writers.Wait()
}
