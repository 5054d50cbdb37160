package jupyter

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crab/crab/kernel/internal/eval"
)

// thisSession numbers the only session that history knows.
const thisSession = 1

// history is the cells run since the kernel started.
type history struct {
	mu      sync.Mutex
	entries []entry
}

type entry struct {
	count  int
	code   string
	output json.RawMessage // the result as plain text, or null
}

func (h *history) add(code string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.entries = append(h.entries, entry{count: len(h.entries) + 1, code: code})
}

// setOutput records the result of the latest cell.
func (h *history) setOutput(result eval.Data) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.entries[len(h.entries)-1].output = result.Content["text/plain"]
}

type historyRequest struct {
	Access                  string `json:"hist_access_type"`
	Output, Unique          bool
	Session, Start, Stop, N int
	Pattern                 string
}

func (h *history) answer(content json.RawMessage) (object, error) {
	request := historyRequest{N: -1}
	if err := json.Unmarshal(content, &request); err != nil {
		return nil, err
	}
	h.mu.Lock()
	entries := slices.Clone(h.entries)
	h.mu.Unlock()
	entries, err := request.choose(entries)
	if err != nil {
		return nil, err
	}
	rows := make([][3]any, len(entries))
	for i, e := range entries {
		rows[i] = [3]any{thisSession, e.count, e.code}
		if request.Output {
			rows[i][2] = [2]any{e.code, e.output}
		}
	}
	return object{"history": rows}, nil
}

var wildcards = strings.NewReplacer(`\\`, `\\`, `\*`, `.*`, `\?`, `.`)

func (r historyRequest) choose(entries []entry) ([]entry, error) {
	switch r.Access {
	case "range":
		return slices.DeleteFunc(entries, func(e entry) bool {
			return r.Session != 0 && r.Session != thisSession || e.count < r.Start || r.Stop > 0 && e.count >= r.Stop
		}), nil
	case "search":
		pattern, err := regexp.Compile(`(?s)^` + wildcards.Replace(regexp.QuoteMeta(cmp.Or(r.Pattern, "*"))) + `$`)
		if err != nil {
			return nil, err
		}
		latest := map[string]int{}
		for _, e := range entries {
			latest[e.code] = e.count
		}
		entries = slices.DeleteFunc(entries, func(e entry) bool {
			return !pattern.MatchString(e.code) || r.Unique && latest[e.code] != e.count
		})
	case "tail":
	default:
		return nil, fmt.Errorf("the history access type %q is not range, tail or search", r.Access)
	}
	if r.N >= 0 {
		entries = entries[max(0, len(entries)-r.N):]
	}
	return entries, nil
}
