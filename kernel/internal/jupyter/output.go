package jupyter

import (
	"context"
	"encoding/json"
	"io"
	"sync"
	"time"

	"github.com/crab/crab/kernel/internal/eval"
)

// output publishes what a cell shows. A silent cell is muted only while it
// runs: after it, goroutines go on printing under the last visible cell.
type output struct {
	server *Server
	parent *message
	asker  *message // the request whose client can be asked for input, or nil
	count  int
	ended  <-chan struct{}

	mu     sync.Mutex
	muted  bool
	result eval.Data
}

func (o *output) publish(kind string, content object) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.muted {
		o.server.publish(o.parent, kind, content)
	}
}

func (o *output) finish() eval.Data {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.muted = false
	return o.result
}

func (o *output) Stream(name, text string) { o.publish("stream", object{"name": name, "text": text}) }

func (o *output) Clear(wait bool) { o.publish("clear_output", object{"wait": wait}) }

func (o *output) Display(data eval.Data, update bool) {
	kind := "display_data"
	if update && data.ID != "" {
		kind = "update_display_data"
	}
	o.publish(kind, dataContent(data))
}

func (o *output) Result(data eval.Data) {
	o.mu.Lock()
	o.result = data
	o.mu.Unlock()
	content := dataContent(data)
	content["execution_count"] = o.count
	o.publish("execute_result", content)
}

func dataContent(data eval.Data) object {
	content := object{"data": object{}, "metadata": object{}} // never null
	if data.Content != nil {
		content["data"] = data.Content
	}
	if data.Metadata != nil {
		content["metadata"] = data.Metadata
	}
	if data.ID != "" {
		content["transient"] = object{"display_id": data.ID}
	}
	return content
}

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
	case in.turn <- struct{}{}:
		defer func() { <-in.turn }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	wire, id := o.server.session.encode(o.asker.route, "input_request", o.asker, object{"prompt": prompt, "password": false})
	answer := in.expect(id)
	deadline := time.Now().Add(connectTime)
	for retry := time.After(0); ; {
		select {
		case <-retry:
			if isClosed(o.ended) || time.Now().After(deadline) {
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
		case <-o.ended:
			if err := ctx.Err(); err != nil {
				return "", err
			}
			return "", io.EOF
		}
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// inputs pairs replies on the stdin channel with the one open question.
type inputs struct {
	turn chan struct{} // held while a question is open

	mu     sync.Mutex
	id     string
	answer chan string
}

func (in *inputs) expect(id string) <-chan string {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.id, in.answer = id, make(chan string, 1)
	return in.answer
}

func (in *inputs) receive(m *message) {
	var parent header
	var content struct{ Value string }
	if m.kind != "input_reply" || json.Unmarshal(m.parent, &parent) != nil || json.Unmarshal(m.content, &content) != nil {
		return
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.answer != nil && (parent.ID == in.id || parent.Type != "input_request") { // not every client names the question
		in.answer <- content.Value
		in.answer = nil
	}
}
