package jupyter

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"time"
)

const (
	// connectTime is how long a client has to connect its stdin channel.
	connectTime = 5 * time.Second
	// endOfInput is what consoles answer for Ctrl-D.
	endOfInput = "\x04"
)

func (o *output) Input(ctx context.Context, prompt string) (string, error) {
	if o.asker == nil {
		return "", io.EOF
	}
	in := &o.server.inputs
	select {
	case in.asking <- struct{}{}:
		defer func() { <-in.asking }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	question := object{"prompt": prompt, "password": false}
	wire, id := o.server.session.encode(o.asker.route, "input_request", o.asker, question)
	answer := in.expect(id)
	deadline := time.Now().Add(connectTime)
	retry := time.After(0)
	for {
		select {
		case <-retry:
			if o.cell.Err() != nil || time.Now().After(deadline) {
				return "", io.EOF
			}
			if !o.server.stdin.sendTo(o.asker.from.identity, wire) {
				retry = time.After(retryTime)
			}
		case line := <-answer:
			if line == endOfInput {
				return "", io.EOF
			}
			return line, nil
		case <-ctx.Done():
			return "", ctx.Err()
		case <-o.cell.Done():
			return "", cmp.Or(ctx.Err(), io.EOF)
		}
	}
}

// inputs pairs replies on the stdin channel with the one open question.
type inputs struct {
	asking chan struct{} // held while a question is open

	mu     sync.Mutex
	id     string
	answer chan string
}

func (in *inputs) expect(id string) <-chan string {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.id = id
	in.answer = make(chan string, 1)
	return in.answer
}

func (in *inputs) receive(m *message) {
	var parent header
	var content struct{ Value string }
	err := errors.Join(json.Unmarshal(m.parent, &parent), json.Unmarshal(m.content, &content))
	if m.kind != "input_reply" || err != nil {
		return
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	// Not every client names the question.
	if in.answer != nil && (parent.ID == in.id || parent.Type != "input_request") {
		in.answer <- content.Value
		in.answer = nil
	}
}
