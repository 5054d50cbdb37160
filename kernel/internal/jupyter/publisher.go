package jupyter

import (
	"bytes"
	"slices"
	"sync"
)

const (
	maxBacklog = 16 << 20 // bytes
	maxTopics  = 64       // for each subscriber

	unsubscribe, subscribe = 0, 1
)

// publisher is the iopub channel. A client's subscription can arrive after its
// first request, so what nobody hears is kept for the next subscriber.
type publisher struct {
	// welcome makes the message that confirms a subscription.
	welcome func(topic string) frames

	mu          sync.Mutex
	topics      map[*peer][]string
	backlog     []frames
	backlogSize int
}

// publish sends a message, whose first frame is its topic.
func (b *publisher) publish(message frames) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.deliver(message)
}

func (b *publisher) deliver(message frames) {
	heard := false
	matches := func(topic string) bool { return bytes.HasPrefix(message[0], []byte(topic)) }
	for p, topics := range b.topics {
		if slices.ContainsFunc(topics, matches) && p.send(message) {
			heard = true
		}
	}
	if heard {
		return
	}
	b.backlog = append(b.backlog, message)
	b.backlogSize += message.size()
	for b.backlogSize > maxBacklog {
		b.backlogSize -= b.backlog[0].size()
		b.backlog[0] = nil // so that it can be collected
		b.backlog = b.backlog[1:]
	}
}

// receive takes a topic, after a byte that says what to do with it.
func (b *publisher) receive(p *peer, message frames) {
	if len(message) != 1 || len(message[0]) == 0 || len(message[0]) > maxCommand {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	action, topic := message[0][0], string(message[0][1:])
	switch {
	case action == unsubscribe:
		b.topics[p] = slices.DeleteFunc(b.topics[p], func(other string) bool { return other == topic })
	case action == subscribe && len(b.topics[p]) < maxTopics:
		b.topics[p] = append(b.topics[p], topic)
		p.send(b.welcome(topic))
		backlog := b.backlog
		b.backlog, b.backlogSize = nil, 0
		for _, missed := range backlog {
			b.deliver(missed)
		}
	}
}

func (b *publisher) leave(p *peer) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.topics, p)
}
