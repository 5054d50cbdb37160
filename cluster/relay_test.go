//go:build linux

package cluster_test

import (
	"io"
	"net"
	"sync"
	"testing"

	"github.com/crab/crab/internal/testutil/oracle"
)

// relay stands before a server, so that one test can lose that.
type relay struct {
	address string

	mu sync.Mutex
	// target is empty while every connection is closed at once.
	target   string
	isSilent bool
	conns    []net.Conn
}

func newRelay(t *testing.T, target string) *relay {
	listener := oracle.Must(net.Listen("tcp", "127.0.0.1:0"))
	r := &relay{address: listener.Addr().String(), target: target}
	t.Cleanup(func() {
		_ = listener.Close()
		r.leadTo("")
	})
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			r.serve(conn)
		}
	}()
	return r
}

func (r *relay) serve(near net.Conn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.conns = append(r.conns, near)
	if r.isSilent {
		return
	}
	far, err := net.Dial("tcp", r.target)
	if err != nil {
		_ = near.Close()
		return
	}
	r.conns = append(r.conns, far)
	go r.pass(far, near)
	go r.pass(near, far)
}

func (r *relay) pass(to io.WriteCloser, from io.Reader) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		r.mu.Lock()
		isSilent := r.isSilent
		r.mu.Unlock()
		if isSilent {
			return
		}
		if _, failure := to.Write(buffer[:n]); err != nil || failure != nil {
			_ = to.Close()
			return
		}
	}
}

// leadTo closes every connection, and takes new ones to the target.
func (r *relay) leadTo(target string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, conn := range r.conns {
		_ = conn.Close()
	}
	r.target, r.isSilent, r.conns = target, false, nil
}

// fallSilent keeps the connections, and accepts more, but passes nothing on.
func (r *relay) fallSilent() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.isSilent = true
}
