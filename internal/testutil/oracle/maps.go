package oracle

import (
	"iter"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/pirates"
)

// Must is for a test's set-up, which cannot go on after an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Edges makes a map from bridges such as "a b". Play starts on the first island.
func Edges(bridges ...string) *pirates.Game {
	var m pirates.Map
	for _, bridge := range bridges {
		from, to, _ := strings.Cut(bridge, " ")
		m.Bridges = append(m.Bridges, pirates.Bridge{From: from, To: to})
	}
	return Must(pirates.New(m))
}

// RandomMap is a seeded map with results, bridges for one player, and extra
// turns. Play starts on the first island, or else everywhere.
func RandomMap(seed uint64, everywhere bool) pirates.Map {
	random := rand.New(rand.NewPCG(seed, 7))
	m := pirates.Map{Results: map[string]games.Result{}}
	size, finished := 2+random.IntN(30), 3+random.IntN(12)
	for i := range size {
		name := "i" + strconv.Itoa(i)
		if m.Islands = append(m.Islands, name); i > 0 && random.IntN(finished) == 0 {
			m.Results[name] = games.Result(1 + random.IntN(3))
		}
		if everywhere {
			m.Starts = append(m.Starts, games.Position[string]{Board: name}, games.Position[string]{Board: name, Mover: games.Black})
		}
	}
	acyclic := seed%4 == 0
	for range size + random.IntN(3*size) {
		from, to := random.IntN(size), random.IntN(size)
		if acyclic && from >= to {
			continue
		}
		m.Bridges = append(m.Bridges, pirates.Bridge{
			From: m.Islands[from], To: m.Islands[to], Open: pirates.Access(max(random.IntN(7)-4, 0)), Again: random.IntN(6) == 0,
		})
	}
	return m
}

// All collects a list that must not fail.
func All[T any](list iter.Seq2[T, error]) (items []T) {
	for item, err := range list {
		items = append(items, Must(item, err))
	}
	return items
}
