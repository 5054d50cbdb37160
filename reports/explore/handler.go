package explore

import (
	"crypto/subtle"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"

	"github.com/crab/crab/internal/base/words"
)

// handler serves the page at /, and the game at /position and /find. It reads no file.
type handler struct {
	source *source
	page   []byte
	token  string
	port   int
}

// policy lets the page run its own scripts and ask its own server, and nothing more.
const policy = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; " +
	"font-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'"

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("Content-Security-Policy", policy)
	header.Set("Referrer-Policy", "no-referrer") // the address holds the token
	header.Set("X-Content-Type-Options", "nosniff")
	if refusal := h.refusal(r); refusal != "" {
		http.Error(w, refusal, http.StatusForbidden)
		return
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "The explorer takes only GET.", http.StatusMethodNotAllowed)
		return
	}
	query := r.URL.Query()
	switch r.URL.Path {
	case "/":
		header.Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(h.page) // it fails only if the browser has gone
	case "/position":
		effort, _ := strconv.Atoi(query.Get("effort"))
		view, err := h.source.view(r.Context(), route{Position: query.Get("position"), Moves: query["move"]}, effort)
		respond(w, view, err)
	case "/find":
		found, err := h.source.find(r.Context(), query.Get("text"))
		respond(w, found, err)
	default:
		http.NotFound(w, r)
	}
}

// refusal is empty for a request from the explorer's own page. Another site can send requests
// to loopback, or point a name of its own at it, but has neither our Host, our Origin nor the token.
func (h *handler) refusal(r *http.Request) string {
	port := ":" + strconv.Itoa(h.port)
	hosts := []string{"127.0.0.1" + port, "localhost" + port}
	if h.port == 80 { // browsers leave it out
		hosts = append(hosts, "127.0.0.1", "localhost")
	}
	isForeign := func(origin string) bool { return origin != "http://"+r.Host }
	switch {
	case !slices.Contains(hosts, r.Host):
		return "The explorer answers only as " + hosts[0] + "."
	case slices.ContainsFunc(r.Header.Values("Origin"), isForeign):
		return "The explorer answers only its own page."
	case subtle.ConstantTimeCompare([]byte(r.URL.Query().Get("token")), []byte(h.token)) != 1:
		return "The token is missing or wrong. Open the whole address that crab printed."
	}
	return ""
}

// reply has one of its fields. A position that is refused is an answer like any other, and no failure of HTTP.
type reply[T any] struct {
	Answer *T     `json:"answer,omitempty"`
	Error  string `json:"error,omitempty"`
}

func respond[T any](w http.ResponseWriter, answer *T, err error) {
	body := reply[T]{Answer: answer}
	if err != nil {
		body = reply[T]{Error: words.Visible(err.Error())}
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body) // it fails only if the page has gone
}
