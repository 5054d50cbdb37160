package blobstore

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// limitUnsent keeps a socket from taking megabytes that it cannot send yet. While those drained, a slow upload
// would seem to have stalled.
func limitUnsent(_, _ string, socket syscall.RawConn) error {
	return socket.Control(func(fd uintptr) {
		_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, 128<<10) // it works without, too
	})
}
