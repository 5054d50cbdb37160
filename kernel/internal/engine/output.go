package engine

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/kernel/internal/eval"
	"github.com/crab/crab/kernel/internal/wire"
)

// A cell's output is cut at these limits, which a browser can still show.
const (
	mostStreamBytes  = 2 << 20
	mostDisplays     = 2000
	mostDisplayBytes = 256 << 20
	tailBytes        = 4 << 10

	tickInterval = 50 * time.Millisecond
)

// output gathers what a cell prints into a few messages a second, and cuts a flood.
type output struct {
	mu    sync.Mutex
	to    eval.Output
	timer *time.Timer

	name    string
	pending []byte
	// unfinished holds, for each stream, the start of a character whose rest has not come.
	unfinished map[string]string
	// updates holds the latest update of each display, of which only that is sent.
	updates map[string]eval.Data

	streamed, dropped int
	// tail is the end of what was dropped.
	tail                   string
	displays, displayBytes int
}

func newOutput() *output {
	return &output{unfinished: map[string]string{}, updates: map[string]eval.Data{}}
}

func (o *output) begin(to eval.Output) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.flush()
	o.to, o.streamed, o.dropped, o.tail, o.displays, o.displayBytes = to, 0, 0, "", 0, 0
}

// finish ends a cell. Its goroutines may still print.
func (o *output) finish() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.flush()
	if o.dropped > 0 {
		_, lines, _ := strings.Cut(o.tail, "\n")
		o.to.Stream("stderr", fmt.Sprintf("[%s of output was left out. It ended with:]\n", words.Bytes(int64(o.dropped))))
		o.to.Stream("stdout", strings.ToValidUTF8(lines, "\uFFFD"))
	}
}

func (o *output) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.flush()
	o.to = nil
}

func (o *output) flush() {
	if o.timer != nil {
		o.timer.Stop()
	}
	if o.timer = nil; o.to != nil {
		if len(o.pending) > 0 {
			o.to.Stream(o.name, strings.ToValidUTF8(string(o.pending), "\uFFFD"))
		}
		for _, data := range o.updates {
			o.to.Display(data, true)
		}
	}
	o.pending = o.pending[:0]
	clear(o.updates)
}

func (o *output) flushSoon() {
	if o.timer == nil {
		o.timer = time.AfterFunc(tickInterval, func() {
			o.mu.Lock()
			defer o.mu.Unlock()
			o.flush()
		})
	}
}

func (o *output) stream(name, text string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	text, o.unfinished[name] = wholeCharacters(o.unfinished[name] + text)
	room := max(mostStreamBytes-o.streamed, 0)
	if kept := text[:min(len(text), room)]; kept != "" {
		o.add(name, kept)
	}
	if len(text) > room {
		if o.dropped == 0 {
			o.add("stderr", "\n[The output is cut here, after "+words.Bytes(mostStreamBytes)+". The cell goes on.]\n")
		}
		o.dropped, o.tail = o.dropped+len(text)-room, o.tail+text[max(room, len(text)-tailBytes):]
		o.tail = o.tail[max(len(o.tail)-tailBytes, 0):]
	}
}

func (o *output) add(name, text string) {
	// A message costs a browser more than its text, so each counts for some.
	if name != o.name && len(o.pending) > 0 {
		o.flush()
		o.streamed += 1 << 10
	}
	o.name, o.pending, o.streamed = name, append(o.pending, text...), o.streamed+len(text)
	o.flushSoon()
}

func wholeCharacters(text string) (whole, rest string) {
	for i := len(text) - 1; i >= max(len(text)-utf8.UTFMax+1, 0); i-- {
		if utf8.RuneStart(text[i]) && !utf8.FullRuneInString(text[i:]) {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

func (o *output) show(event wire.Event) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if event.Kind == wire.Update {
		o.updates[event.Data.ID] = event.Data
		o.flushSoon()
		return
	}
	if o.flush(); o.to == nil {
		return
	}
	switch event.Kind {
	case wire.Result:
		o.to.Result(event.Data)
	case wire.Clear, wire.ClearLater:
		o.streamed, o.dropped, o.displays, o.displayBytes = 0, 0, 0, 0
		o.to.Clear(event.Kind == wire.ClearLater)
	case wire.Display:
		o.display(event.Data)
	}
}

func (o *output) display(data eval.Data) {
	if o.displays > mostDisplays {
		return
	}
	if o.displays == mostDisplays || o.displayBytes > mostDisplayBytes {
		o.to.Stream("stderr", fmt.Sprintf("[No more is displayed, after %s values. The cell goes on.]\n", words.Number(o.displays)))
		o.displays = mostDisplays + 1
		return
	}
	for _, content := range data.Content {
		o.displayBytes += len(content)
	}
	o.displays++
	o.to.Display(data, false)
}

func (o *output) input(ctx context.Context) (string, error) {
	o.mu.Lock()
	o.flush()
	to := o.to
	o.mu.Unlock()
	return to.Input(ctx, "")
}
