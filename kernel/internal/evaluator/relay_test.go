//go:build linux || darwin

package evaluator

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/crab/crab/kernel/internal/eval"
	"github.com/crab/crab/kernel/internal/wire"
)

const marker = wire.MarkerStart + "ID"

// relayed is what a worker shows that writes these streams, with | for a marker, and a Clear for each marker.
func relayed(outText, errText string) (shown, held string) {
	var to transcript
	w := &worker{output: newOutput()}
	w.output.begin(&to)
	event, _ := json.Marshal(wire.Event{Kind: wire.Clear})
	events := strings.Repeat(string(event), strings.Count(outText, "|"))
	w.relay(
		readChunks(iotest.OneByteReader(strings.NewReader(strings.ReplaceAll(outText, "|", marker))), marker),
		readChunks(strings.NewReader(strings.ReplaceAll(errText, "|", marker)), marker),
		json.NewDecoder(strings.NewReader(events)))
	w.output.finish()
	return to.String(), string(w.crashText)
}

func TestEventsTakeTheirPlacesInTheStreams(t *testing.T) {
	for _, c := range []struct{ out, err, shown, held string }{
		{"é||c", "|b|", "éclear\nbclear\nc", ""},
		{"a\x00Ib|\x00I", "|", "a\x00Ibclear\n\x00I", ""},
		{"", "fine\npanic: no\nstack", "fine", "panic: no\nstack"},
		{"|", "panic: only printed\n|", "panic: only printed\nclear", ""},
	} {
		if shown, held := relayed(c.out, c.err); shown != c.shown || held != c.held {
			t.Errorf("%q and %q: shown %q, held %q", c.out, c.err, shown, held)
		}
	}
}

func TestDisplaysAreCutUntilTheOutputIsCleared(t *testing.T) {
	var to transcript
	out := newOutput()
	out.begin(&to)
	display := wire.Notice(wire.Display, "", "x")
	for range 2005 {
		out.show(display)
	}
	out.show(wire.Event{Kind: wire.Clear})
	out.show(display)
	want := strings.Repeat("display: x\n", 2000) +
		"[No more is displayed, after 2,000 values. The cell goes on.]\nclear\ndisplay: x"
	if got := to.String(); got != want {
		t.Errorf("it ends with %q", got[max(len(got)-200, 0):])
	}
}

func TestErrorsInThisCellAreQuoted(t *testing.T) {
	trace := []string{"In[2]:2:4: here", "In[1]:1:1: elsewhere", "In[2]:9:1: beyond the end"}
	got := quoteLines(trace, eval.Cell{Code: "a\r\n\tb c\r\n", Count: 2})
	if want := slices.Insert(trace, 1, "    \tb c", "    \t  ^"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestACrashIsTracedInTheRunningGoroutine(t *testing.T) {
	const crash = "panic: no\n\ngoroutine 7 [running]:\nf()\n\tIn[1]:5 +0x1\nf()\n\tIn[1]:5 +0x1\ng()\n\tIn[3]:2\n" +
		"\ngoroutine 1 [select]:\n\tIn[4]:1\n"
	if got := fmt.Sprintf("%q", crashTrace(crash)); got != `["  at In[1]:5" "  at In[3]:2"]` {
		t.Error(got)
	}
}
