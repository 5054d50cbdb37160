package explore_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/crab/crab/analysis"
	"github.com/crab/crab/catalog"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/dst/horizon"
	"github.com/crab/crab/games"
	"github.com/crab/crab/games/tictactoe"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/internal/testutil/oracle"
	"github.com/crab/crab/reports/explore"
)

// client asks a server as its page does.
type client struct{ address *url.URL }

func clientOf(tb testing.TB, server *explore.Server) client {
	tb.Cleanup(func() { server.Close() })
	return client{oracle.Must(url.Parse(server.URL()))}
}

func serveTicTacToe(t *testing.T) client {
	solved := oracle.Must(dst.Solve(t.Context(), tictactoe.New()))
	return clientOf(t, oracle.Must(explore.Solution(solved, explore.Options{})))
}

// answer has what the tests read of a position, and of a route that was found.
type answer struct {
	Position string
	Moves    []string
	Open     bool
	Pack     struct {
		Names              []string
		States, MoveBeyond []int
		StateList          struct {
			Values []struct{ Label, Result string }
		}
	}
}

func (a answer) label() string { return a.Pack.StateList.Values[a.Pack.States[0]].Label }

func (a answer) labelAfter(move int) string {
	return a.Pack.StateList.Values[a.Pack.MoveBeyond[move]-1].Label
}

func (c client) ask(ctx context.Context, path string, query url.Values) (answer, error) {
	address := *c.address
	address.Path, address.RawQuery = path, address.RawQuery+"&"+query.Encode()
	request := oracle.Must(http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	var reply struct {
		Answer answer
		Error  string
	}
	if err = json.NewDecoder(response.Body).Decode(&reply); err == nil && reply.Error != "" {
		err = errors.New(reply.Error)
	}
	return reply.Answer, err
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	c := serveTicTacToe(t)
	own, token := c.address.Host, "?"+c.address.RawQuery
	if !net.ParseIP(c.address.Hostname()).IsLoopback() || serveTicTacToe(t).address.RawQuery == c.address.RawQuery {
		t.Errorf("%v is not on loopback, or another server has its token", c.address)
	}
	local := "localhost:" + c.address.Port()
	for _, r := range []struct {
		method, target, host, origin string
		status                       int
	}{
		{"GET", "/" + token, own, "", 200}, {"GET", "/position" + token, own, "http://" + own, 200},
		{"GET", "/" + token, local, "http://" + local, 200},
		{"GET", "/", own, "", 403}, {"GET", "/position", own, "", 403}, {"GET", "/find?text=a1", own, "", 403},
		{"GET", "/?token=", own, "", 403}, {"GET", "/" + token + "x", own, "", 403},
		{"GET", "/" + token, "other.example:" + c.address.Port(), "", 403},
		{"GET", "/" + token, "127.0.0.1:1", "", 403},
		{"GET", "/position" + token, own, "http://other.example", 403}, {"GET", "/" + token, own, "null", 403},
		{"GET", "/position" + token, own, "http://127.0.0.1:1", 403},
		{"POST", "/position" + token, own, "", 405},
		{"GET", "/explore.go" + token, own, "", 404}, {"GET", "/../go.mod" + token, own, "", 404},
	} {
		request := oracle.Must(http.NewRequestWithContext(t.Context(), r.method, "http://"+own+r.target, nil))
		request.Host = r.host
		if r.origin != "" {
			request.Header.Set("Origin", r.origin)
		}
		response := oracle.Must(http.DefaultClient.Do(request))
		body := string(oracle.Must(io.ReadAll(response.Body)))
		response.Body.Close()
		tellsOfGame := strings.Contains(body, "Tic-tac-toe") || strings.Contains(body, "a1")
		if response.StatusCode != r.status || tellsOfGame != (r.status == 200) {
			t.Errorf("%v: got %d and %.80q", r, response.StatusCode, body)
		}
	}
}

func TestABadPositionGetsAMessage(t *testing.T) {
	c := serveTicTacToe(t)
	for _, r := range []struct{ path, query, want string }{
		{"find", "text=nonsense", "neither a position nor a list of moves"},
		{"find", "text=b2+b2", "move 2"},
		{"find", "text=xxx/xxx/xxx", "xxx/xxx/xxx"},
		{"position", "move=z9", `move 1, "z9": it is not legal`},
		{"position", "position=xxx/oo./...&move=c2", "the game is over"},
		{"position", "effort=9", "the effort is from 0 to 3"},
	} {
		_, err := c.ask(t.Context(), r.path, oracle.Must(url.ParseQuery(r.query)))
		if err == nil || !strings.Contains(err.Error(), r.want) {
			t.Errorf("%s: got %v, want %q", r.query, err, r.want)
		}
	}
}

func TestTwentyClientsGetTheOraclesAnswersFromAStoredTable(t *testing.T) {
	const spec = "connect4:cols=4,rows=3,k=3"
	game, path := oracle.Must(catalog.Open(t.Context(), spec)), filepath.Join(t.TempDir(), "t.crab")
	oracle.Must(game.SolveTo(t.Context(), path, nil, dst.WithSymmetry(), dst.WithEngine(dst.Tuned)))
	stored := oracle.Must(oracle.Must(catalog.Open(t.Context(), path)).Solve(t.Context()))
	c := clientOf(t, oracle.Must(explore.Solution(stored, explore.Options{})))
	boxed := adapter.Behind(game.Untyped())
	start, _ := boxed.Start()
	truth := oracle.Solve(game.Untyped(), false, start)
	var clients sync.WaitGroup
	for seed := range uint64(20) {
		clients.Go(func() {
			random := rand.New(rand.NewPCG(seed, 0))
			var moves []string
			for at := start; len(truth.Next[at]) > 0; {
				got, err := c.ask(t.Context(), "position", url.Values{"move": moves})
				if err != nil || got.label() != truth.Labels[at].String() || len(got.Moves) != len(truth.Next[at]) {
					t.Errorf("after %v: got %v and %v, want %v", moves, got, err, truth.Labels[at])
					return
				}
				chosen := random.IntN(len(got.Moves))
				at = truth.Next[at][slices.Index(boxed.MoveNames(at, truth.Next[at]), got.Moves[chosen])]
				moves = append(moves, got.Moves[chosen])
				if label := got.labelAfter(chosen); label != truth.Labels[at].String() {
					t.Errorf("the last of %v leads to %s, want %v", moves, label, truth.Labels[at])
				}
			}
		})
	}
	clients.Wait()
}

// endless has no end and no parser, and is not safe for concurrent use.
type endless struct{ calls, inside, overlaps *atomic.Int64 }

func newEndless() endless { return endless{new(atomic.Int64), new(atomic.Int64), new(atomic.Int64)} }

func (endless) Start() uint64                            { return 1 }
func (endless) Result(uint64, games.Player) games.Result { return games.Ongoing }

func (e endless) Moves(n uint64, _ games.Player, buf []uint64) []uint64 {
	if e.calls.Add(1); e.inside.Add(1) > 1 {
		e.overlaps.Add(1)
	}
	defer e.inside.Add(-1)
	time.Sleep(time.Microsecond)
	return append(buf, 3*n, 3*n+1, 3*n+2)
}

func serveEndless(t *testing.T, game endless, searchTime time.Duration) (*explore.Server, client) {
	handle := oracle.Must(analysis.Of("", game))
	start := oracle.Must(handle.Position(t.Context(), "", ""))
	server := oracle.Must(explore.Game(handle, start, explore.Options{SearchTime: searchTime}))
	return server, clientOf(t, server)
}

// searchUnderWay returns once a search of an hour has begun.
func searchUnderWay(ctx context.Context, c client, game endless) {
	before := game.calls.Load()
	go c.ask(ctx, "position", url.Values{"effort": {"1"}}) //nolint:errcheck // it is given up
	for game.calls.Load() < before+100 {
		time.Sleep(time.Millisecond)
	}
}

func TestASearchEndsWithItsRequestAndWithTheServer(t *testing.T) {
	game := newEndless()
	server, c := serveEndless(t, game, time.Hour)
	request, giveUp := context.WithCancel(t.Context())
	searchUnderWay(request, c, game)
	giveUp()
	// This game takes one request at a time, so the answer shows that the search has ended.
	if _, err := c.ask(t.Context(), "position", nil); err != nil {
		t.Fatal(err)
	}
	searchUnderWay(t.Context(), c, game)
	if err := errors.Join(server.Close(), server.Wait(t.Context())); err != nil || game.inside.Load() > 0 {
		t.Errorf("the server closes with %v, and %d calls under way", err, game.inside.Load())
	}
	if _, err := c.ask(t.Context(), "position", nil); err == nil {
		t.Error("a closed server answers")
	}
}

func TestAGameThatIsNotConcurrentIsCalledByOneAtATime(t *testing.T) {
	game := newEndless()
	_, c := serveEndless(t, game, 5*time.Millisecond)
	var clients sync.WaitGroup
	for i := range 20 {
		clients.Go(func() {
			got, err := c.ask(t.Context(), "position", url.Values{"effort": {strconv.Itoa(i % 2)}})
			if err != nil || !got.Open || got.label() != "T?" {
				t.Errorf("got %v and %v", got, err)
			}
		})
	}
	if clients.Wait(); game.overlaps.Load() > 0 {
		t.Errorf("%d calls overlapped", game.overlaps.Load())
	}
}

func TestToLookForANameIsBoundedToo(t *testing.T) {
	_, c := serveEndless(t, newEndless(), 5*time.Millisecond)
	_, err := c.ask(t.Context(), "find", url.Values{"text": {"2 white"}})
	if err == nil || !strings.Contains(err.Error(), "type the moves that lead to it") {
		t.Errorf("got %v", err)
	}
}

func TestAServerOutlivesTheCellThatStartedIt(t *testing.T) {
	cell, end := context.WithCancel(t.Context())
	progress.SetAmbient(cell)
	defer progress.SetAmbient(context.Background())
	ahead := oracle.Must(horizon.Solve(t.Context(), tictactoe.New(), horizon.Options{Depth: 1}))
	c := clientOf(t, oracle.Must(explore.Solution(ahead, explore.Options{SearchTime: time.Hour})))
	end()
	// This is beyond the horizon. A side is the losing answer to the centre.
	got, err := c.ask(t.Context(), "position", url.Values{"move": {"b2", "b1"}, "effort": {"1"}})
	if err != nil || got.label() != "P6" || got.Open {
		t.Errorf("got %v and %v", got, err)
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	solved := oracle.Must(dst.Solve(t.Context(), tictactoe.New()))
	taken := oracle.Must(strconv.Atoi(serveTicTacToe(t).address.Port()))
	for opts, want := range map[explore.Options]string{
		{Port: taken}: fmt.Sprint(taken), {Port: 70000}: "not 70000", {SearchTime: -time.Second}: "-1s",
		{Templates: "absent"}: "does not exist",
	} {
		if _, err := explore.Solution(solved, opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", opts, err, want)
		}
	}
}
