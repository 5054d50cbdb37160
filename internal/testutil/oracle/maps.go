package oracle

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/pirates"
)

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
// turns. Play starts on the first island, or else everywhere. Every
// fourth seed gives a map with no cycle.
func RandomMap(seed uint64, everywhere bool) pirates.Map {
	random := rand.New(rand.NewPCG(seed, 7))
	m := pirates.Map{Results: map[string]games.Result{}}
	size := 2 + random.IntN(30)
	finishedOneIn := 3 + random.IntN(12)
	for i := range size {
		name := "i" + strconv.Itoa(i)
		m.Islands = append(m.Islands, name)
		if i > 0 && random.IntN(finishedOneIn) == 0 {
			m.Results[name] = games.Result(1 + random.IntN(3))
		}
		if everywhere {
			m.Starts = append(m.Starts,
				games.Position[string]{Board: name}, games.Position[string]{Board: name, Mover: games.Black})
		}
	}
	acyclic := seed%4 == 0
	for range size + random.IntN(3*size) {
		from, to := random.IntN(size), random.IntN(size)
		if acyclic && from >= to {
			continue
		}
		m.Bridges = append(m.Bridges, pirates.Bridge{
			From:  m.Islands[from],
			To:    m.Islands[to],
			Open:  pirates.Access(max(random.IntN(7)-4, 0)), // five in seven are open to both players
			Again: random.IntN(6) == 0,
		})
	}
	return m
}
