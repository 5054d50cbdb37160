package jupyter

// Each client has a queue and a goroutine that writes it out, so one that stops reading holds up nobody else. Its
// queue is bounded by maxPending, beyond which it is disconnected, and what it sends is bounded by maxIncoming.

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

// The framing of ZMTP 3 (https://rfc.zeromq.org/spec/37/).
const (
	greetingSize = 64
	// A frame begins with its flags, and its size in one byte or in eight.
	shortHead, longHead = 2, 9
	flagMore            = 1
	flagLong            = 2
	flagCommand         = 4
	pingPrefix          = "\x04PING"
	pingTTLSize         = 2
)

const (
	handshakeTime = 30 * time.Second
	maxIncoming   = 256 << 20 // bytes in a message
	maxCommand    = 4 << 10
	frameOverhead = 32 // so that empty frames count against limits too
)

// frames is one ZeroMQ message.
type frames [][]byte

func (f frames) size() (total int) {
	for _, frame := range f {
		total += len(frame) + frameOverhead
	}
	return total
}

// peer is one client's connection. Sending to it never blocks.
type peer struct {
	link       *link
	conn       *zmq4.Conn
	identity   string
	maxPending int

	mu      sync.Mutex
	changed *sync.Cond
	queue   []zmq4.Msg
	pending int // bytes queued or being written
	closed  bool
}

// handshake makes a peer of a new connection.
func handshake(conn net.Conn, kind zmq4.SocketType, maxPending int) (p *peer, err error) {
	defer func() { // zmq4 indexes past the end of malformed metadata
		if cause := recover(); cause != nil {
			err = fmt.Errorf("malformed handshake: %v", cause)
		}
	}()
	p = &peer{maxPending: maxPending}
	p.changed = sync.NewCond(&p.mu)
	p.link = &link{Conn: conn, in: bufio.NewReader(conn), out: bufio.NewWriter(conn), left: greetingSize}
	if err := conn.SetDeadline(time.Now().Add(handshakeTime)); err != nil {
		return nil, err
	}
	if p.conn, err = zmq4.Open(p.link, null.Security(), kind, nil, true, nil); err != nil {
		return nil, err
	}
	p.identity = p.conn.Peer.Meta["Identity"]
	p.link.pong = func(context []byte) { p.enqueue(zmq4.Msg{Type: zmq4.CmdMsg, Frames: frames{context}}) }
	return p, conn.SetDeadline(time.Time{})
}

// send queues a message, and reports whether the peer is still there.
func (p *peer) send(message frames) bool { return p.enqueue(zmq4.NewMsgFrom(message...)) }

func (p *peer) enqueue(message zmq4.Msg) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.pending > p.maxPending { // it has stopped reading; ZeroMQ reconnects if it wakes
		p.closed, p.queue = true, nil
		_ = p.link.Close()
	}
	if !p.closed {
		p.queue = append(p.queue, message)
		p.pending += frames(message.Frames).size()
	}
	p.changed.Signal()
	return !p.closed
}

// finish lets write return once the queue is empty.
func (p *peer) finish() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	p.changed.Signal()
}

// write sends what is queued until the connection ends, and closes it.
func (p *peer) write() {
	defer p.link.Close()
	defer p.finish()
	written := 0
	for {
		p.mu.Lock()
		p.pending -= written
		for len(p.queue) == 0 && !p.closed {
			p.changed.Wait()
		}
		if len(p.queue) == 0 {
			p.mu.Unlock()
			return
		}
		message := p.queue[0]
		p.queue[0] = zmq4.Msg{} // so that it can be collected
		p.queue = p.queue[1:]
		p.mu.Unlock()

		var err error
		if message.Type == zmq4.CmdMsg {
			err = p.conn.SendCmd(zmq4.CmdPong, message.Frames[0])
		} else {
			err = p.conn.SendMsg(message)
		}
		if err != nil || p.link.out.Flush() != nil {
			return
		}
		written = frames(message.Frames).size()
	}
}

// link looks at each frame before zmq4 does, which would allocate whatever size
// a frame claims, and answer a PING in the middle of a message being sent.
type link struct {
	net.Conn
	in      *bufio.Reader
	out     *bufio.Writer
	left    int                  // bytes up to the next frame
	message int                  // size so far of the current message
	pong    func(context []byte) // nil during the handshake
}

func (l *link) Write(data []byte) (int, error) {
	if l.pong == nil {
		return l.Conn.Write(data)
	}
	return l.out.Write(data)
}

func (l *link) Read(data []byte) (int, error) {
	for l.left == 0 {
		if err := l.nextFrame(); err != nil {
			return 0, err
		}
	}
	n, err := l.in.Read(data[:min(len(data), l.left)])
	l.left -= n
	return n, err
}

// nextFrame admits a frame, or consumes it if it is a command.
func (l *link) nextFrame() error {
	head, err := l.in.Peek(shortHead)
	if err != nil {
		return err
	}
	flags, size := head[0], uint64(head[1])
	if flags&flagLong != 0 {
		if head, err = l.in.Peek(longHead); err != nil {
			return err
		}
		size = binary.BigEndian.Uint64(head[1:])
	}
	command := flags&flagCommand != 0
	if size > maxIncoming || l.message+int(size) > maxIncoming || command && size > maxCommand {
		return errors.New("the message is too large")
	}
	if command && l.pong != nil {
		frame := make([]byte, len(head)+int(size))
		if _, err := io.ReadFull(l.in, frame); err != nil {
			return err
		}
		if body, ok := bytes.CutPrefix(frame[len(head):], []byte(pingPrefix)); ok && len(body) >= pingTTLSize {
			l.pong(body[pingTTLSize:])
		}
		return nil
	}
	l.left = len(head) + int(size)
	l.message += int(size) + frameOverhead
	if flags&flagMore == 0 {
		l.message = 0
	}
	return nil
}
