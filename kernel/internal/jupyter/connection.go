package jupyter

import (
	"crypto/sha256"
	"crypto/sha512"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"net"
	"os"
	"strconv"
)

// Connection is the content of the file by which Jupyter tells a kernel where
// to listen and how to sign.
type Connection struct {
	Transport       string `json:"transport"`
	IP              string `json:"ip"`
	ShellPort       int    `json:"shell_port"`
	ControlPort     int    `json:"control_port"`
	StdinPort       int    `json:"stdin_port"`
	IOPubPort       int    `json:"iopub_port"`
	HeartbeatPort   int    `json:"hb_port"`
	Key             string `json:"key"`
	SignatureScheme string `json:"signature_scheme"`
}

// ReadConnection reads a connection file.
func ReadConnection(path string) (Connection, error) {
	var c Connection
	text, err := os.ReadFile(path)
	if err != nil {
		return c, fmt.Errorf("cannot read the connection file: %w", err)
	}
	err = json.Unmarshal(text, &c)
	if err == nil && min(c.ShellPort, c.ControlPort, c.StdinPort, c.IOPubPort, c.HeartbeatPort) <= 0 {
		err = errors.New("it needs shell_port, control_port, stdin_port, iopub_port and hb_port")
	}
	if err != nil {
		return c, fmt.Errorf("%s is not a Jupyter connection file: %w", path, err)
	}
	return c, nil
}

func (c Connection) listen(port int) (net.Listener, error) {
	switch c.Transport {
	case "tcp", "":
		host := c.IP
		switch host {
		case "":
			host = "127.0.0.1"
		case "*":
			host = ""
		}
		return net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port)))
	case "ipc":
		path := fmt.Sprintf("%s-%d", c.IP, port)
		removeStaleSocket(path)
		return net.Listen("unix", path)
	}
	return nil, fmt.Errorf("the transport %q is not supported; use tcp or ipc", c.Transport)
}

// removeStaleSocket clears what a killed kernel left, so that it can be restarted.
func removeStaleSocket(path string) {
	if info, err := os.Lstat(path); err != nil || info.Mode()&os.ModeSocket == 0 {
		return
	}
	if conn, err := net.Dial("unix", path); err == nil {
		_ = conn.Close()
	} else {
		_ = os.Remove(path) // listening will say what is wrong
	}
}

func (c Connection) hash() (func() hash.Hash, error) {
	switch c.SignatureScheme {
	case "hmac-sha256", "":
		return sha256.New, nil
	case "hmac-sha512":
		return sha512.New, nil
	}
	return nil, fmt.Errorf("the signature scheme %q is not supported; use hmac-sha256 or hmac-sha512",
		c.SignatureScheme)
}
