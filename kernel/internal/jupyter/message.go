package jupyter

import (
	"crypto/hmac"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"slices"
	"sync"
	"time"
)

const (
	protocolVersion = "5.4"
	delimiter       = "<IDS|MSG>"
	signedFrames    = 4 // header, parent header, metadata and content
)

// object is the content of a message to send.
type object = map[string]any

type header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Version  string `json:"version"`
}

// message is a received message whose signature is good.
type message struct {
	kind string
	// route is the frames before the delimiter, which the answer repeats.
	route frames
	// header is kept as it came, to be the parent header of every answer.
	header, parent, content json.RawMessage

	socket *socket
	from   *peer
}

// session signs and checks messages. With an empty key, it does neither.
type session struct {
	id   string
	key  []byte
	hash func() hash.Hash
	seen sync.Map // signatures, so that no message is accepted twice
}

func (s *session) sign(parts frames) []byte {
	if len(s.key) == 0 {
		return nil
	}
	mac := hmac.New(s.hash, s.key)
	for _, part := range parts {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func (s *session) decode(wire frames) (*message, error) {
	at := slices.IndexFunc(wire, func(frame []byte) bool { return string(frame) == delimiter })
	if at < 0 || len(wire) < at+2+signedFrames {
		return nil, errors.New("it lacks some of its parts")
	}
	signature, parts := wire[at+1], wire[at+2:][:signedFrames]
	if len(s.key) > 0 {
		if !hmac.Equal(signature, s.sign(parts)) {
			return nil, errors.New("its signature is wrong")
		}
		if _, again := s.seen.LoadOrStore(string(signature), true); again {
			return nil, errors.New("it was sent before")
		}
	}
	var h header
	if err := json.Unmarshal(parts[0], &h); err != nil {
		return nil, fmt.Errorf("its header is malformed: %w", err)
	}
	if h.Type == "" {
		return nil, errors.New("it has no type")
	}
	return &message{kind: h.Type, route: wire[:at], header: parts[0], parent: parts[1], content: parts[3]}, nil
}

// encode makes a message that answers parent, which may be nil, and gives its id.
func (s *session) encode(route frames, kind string, parent *message, content object) (wire frames, id string) {
	id = rand.Text()
	head, _ := json.Marshal(header{ // strings always encode
		ID: id, Type: kind, Session: s.id, Username: "crab", Version: protocolVersion,
		Date: time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"),
	})
	body, err := json.Marshal(content)
	if err != nil { // only data to display can be malformed
		text := "cannot show this output: " + err.Error() + "\n"
		return s.encode(route, "stream", parent, object{"name": "stderr", "text": text})
	}
	parts := frames{head, []byte("{}"), []byte("{}"), body}
	if parent != nil {
		parts[1] = parent.header
	}
	return slices.Concat(route, frames{[]byte(delimiter), s.sign(parts)}, parts), id
}
