package jupyter

import (
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-zeromq/zmq4"
)

func TestALateSubscriberMissesNothing(t *testing.T) {
	r := start(t)
	id := r.dealer(r.shell).ask("execute_request", `{"code":"print early"}`).parent.ID
	iopub := r.subscribe()
	equal(t, iopub.next().field("execution_state"), `"starting"`)
	equal(t, strings.HasSuffix(iopub.outputs(id), `"text":"early"}`), true)
}

func TestAClientThatStopsReadingIsDropped(t *testing.T) {
	r := start(t)
	stuck, reader := r.subscribe(), r.subscribe()
	block := frames{make([]byte, 256<<10)}
	for range 256 { // far more than the system buffers
		r.publisher.publish(block)
		for size := 0; size != len(block[0]); {
			m, err := reader.RecvMsg()
			check(t, err)
			size = len(m.Frames[0])
		}
	}
	_, err := io.Copy(io.Discard, stuck.raw)
	equal(t, errors.Is(err, os.ErrDeadlineExceeded), false)
}

func TestASilentConnectionBlocksNobody(t *testing.T) {
	r := start(t)
	for _, s := range r.sockets() {
		r.dialRaw(s)
	}
	r.subscribe()
	r.dealer(r.stdin)
	r.dealer(r.shell).ask("kernel_info_request", "{}")
	r.dealer(r.control).ask("kernel_info_request", "{}")
	heartbeat := r.dial(r.heartbeat, zmq4.Req)
	heartbeat.write(frames{nil, []byte("beat")})
	echo, err := heartbeat.RecvMsg()
	check(t, err)
	equal(t, len(echo.Frames), 2)
	equal(t, string(echo.Frames[1]), "beat")
}

func TestPingGetsPong(t *testing.T) {
	r := start(t)
	for _, c := range []channel{r.dealer(r.shell), r.dial(r.heartbeat, zmq4.Req), r.dial(r.iopub, zmq4.Sub)} {
		check(t, c.SendCmd(zmq4.CmdPing, []byte("\x00\x0acontext")))
		pong, err := c.RecvCmd()
		check(t, err)
		equal(t, pong.Name+" "+string(pong.Body), "PONG context")
	}
}

func TestClientsThatShareAnIdentityGetTheirOwnReplies(t *testing.T) {
	r := start(t)
	first, second := r.dealer(r.shell), r.dealer(r.shell)
	for range 2 {
		first.ask("kernel_info_request", "{}")
		second.ask("kernel_info_request", "{}")
	}
}

func TestIPCReplacesAStaleSocketAndLeavesNone(t *testing.T) {
	t.Chdir(t.TempDir()) // a socket's path must be short
	stale, err := net.ListenUnix("unix", &net.UnixAddr{Name: "k-1"})
	check(t, err)
	stale.SetUnlinkOnClose(false)
	check(t, stale.Close())
	r := startOn(t, Connection{
		Transport: "ipc", IP: "k", Key: testKey,
		ShellPort: 1, ControlPort: 2, StdinPort: 3, IOPubPort: 4, HeartbeatPort: 5,
	})
	r.dealer(r.shell).ask("kernel_info_request", "{}")
	r.stop()
	left, err := filepath.Glob("*")
	check(t, err)
	equal(t, len(left), 0)
}

func FuzzBytesOnTheWire(f *testing.F) {
	greeting := "\xff\x00\x00\x00\x00\x00\x00\x00\x00\x7f\x03\x00NULL" + strings.Repeat("\x00", 48)
	ready := greeting + "\x04\x1c\x05READY\x0bSocket-Type\x00\x00\x00\x06DEALER"
	for _, seed := range []string{
		"", "GET / HTTP/1.1\r\n\r\n", greeting, greeting + "\x04\x00", greeting + "\x04\x08\x05READY\x01x",
		greeting + "\x06\x00\x00\x10\x00\x00\x00\x00\x00", ready + "\x02\x00\x00\x10\x00\x00\x00\x00\x00",
		ready + "\x02\xff\xff\xff\xff\xff\xff\xff\xff", ready + "\x04\x05\x04PING", ready + "\x04\x00",
		ready + "\x00\x09<IDS|MSG>", ready + strings.Repeat("\x01\x00", 100),
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r := start(t)
		raw := r.dialRaw(r.shell).(*net.TCPConn)
		_, _ = raw.Write(data) // the server may hang up at any point
		_ = raw.CloseWrite()
		_, err := io.Copy(io.Discard, raw)
		equal(t, errors.Is(err, os.ErrDeadlineExceeded), false)
		r.dealer(r.shell).ask("kernel_info_request", "{}")
	})
}
