package lookahead

// This file lists the islands within the horizon, breadth first. Each is expanded once.
// Those of the last layer get bridges only if none of them leads to a new island, since
// then the whole game is in sight.

import (
	"math"
	"slices"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/memo"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// listView holds every island within the horizon.
type listView[B comparable] struct {
	graph
	depth, maxIslands int
	// islands gives each position the number of its board, and boards is the last such number.
	islands memo.Table[B, uint32]
	boards  uint32
	// layers holds the first island of each depth.
	layers []int
}

var errCrowded = limit.Errorf("there are too many islands to list")

// room is how many islands to list. A search is much the faster over a few
// plies, but over many it goes round every cycle again and again.
func (v *listView[B]) room() int {
	if v.maxIslands > 0 {
		return v.maxIslands
	}
	return 1 << min(max(14+v.depth/2, 18), 23)
}

func (v *listView[B]) fill(game games.Game[B], start games.Position[B], config engine.Config) (err error) {
	stepper := adapter.NewStepper(game)
	defer stepper.Catch(&err)
	v.add(&start)
	var next []games.Position[B]
	for depth := 0; len(v.nodes) < v.islands.Len(); depth++ {
		first, end := len(v.nodes), v.islands.Len()
		v.layers = append(v.layers, first)
		if v.maxIslands == 0 && v.forecast(v.depth-depth) > float64(v.room()) {
			return errCrowded
		}
		for island := first; island < end; island++ {
			if err := v.checkLimits(island, stepper.Due(), config); err != nil {
				return err
			}
			var result games.Result
			p := v.islands.Position(uint32(island))
			if v.hasFrontier {
				result = stepper.Outcome(p)
			} else {
				result, next = stepper.Expand(p, next[:0])
				v.link(next, depth < v.depth)
			}
			v.nodes = append(v.nodes, node{end: len(v.targets), mover: p.Mover, result: result})
		}
	}
	if v.hasFrontier {
		v.cut(v.layers[v.depth])
	}
	return v.label(config)
}

func (v *listView[B]) checkLimits(done int, due bool, config engine.Config) error {
	if v.islands.Len() > v.room() {
		return errCrowded
	}
	if done%256 != 0 && !due {
		return nil
	}
	if err := config.Meter.Update(int64(done)); err != nil || done == 0 {
		return err
	}
	return config.Memory.Reserve(0)
}

// forecast guesses the number of islands two plies on, so that a hopeless
// listing is given up while it is still cheap.
func (v *listView[B]) forecast(pliesLeft int) float64 {
	n := len(v.layers)
	if n < 4 { // too early to tell how many moves transpose
		return 0
	}
	lastLayer := float64(v.islands.Len() - v.layers[n-1])
	growth := lastLayer / float64(v.layers[n-1]-v.layers[n-2])
	return lastLayer * math.Pow(growth, float64(min(pliesLeft, 2)))
}

// add numbers an island, and its board if no other island has it.
func (v *listView[B]) add(p *games.Position[B]) uint32 {
	island := v.islands.Add(p)
	boardNumber := v.islands.Value(island)
	if *boardNumber == 0 {
		*boardNumber = v.islands.Find(games.Position[B]{Board: p.Board, Mover: p.Mover.Opponent()})
	}
	if *boardNumber == 0 {
		v.boards++
		*boardNumber = v.boards
	}
	return island
}

// link records the bridges to next. From the last layer it adds no island: it
// only finds out whether the game goes on beyond it.
func (v *listView[B]) link(next []games.Position[B], grow bool) {
	for i := range next {
		if !grow && v.islands.Find(next[i]) == 0 {
			v.hasFrontier = true
			return
		}
		v.targets = append(v.targets, v.add(&next[i]))
	}
}

func (v *listView[B]) entry(p adapter.Position, island uint32) engine.Entry {
	n := v.nodes[island]
	nextLayer, _ := slices.BinarySearch(v.layers, int(island)+1)
	return engine.Entry{Position: p, Key: uint64(nextLayer - 1), Label: engine.Label{
		Result: n.proved, Index: int(n.index), Over: n.result != games.Ongoing, Endless: n.endless, Rough: n.rough,
	}}
}

func (v *listView[B]) Find(p adapter.Position) (engine.Entry, error) {
	island, ok := v.islands.Number(adapter.Unbox[B](p))
	if !ok {
		return engine.Entry{}, errBeyond
	}
	return v.entry(p, island), nil
}

func (v *listView[B]) Reached(p adapter.Position, _ int) (engine.Entry, error) { return v.Find(p) }

func (v *listView[B]) Each(yield func(engine.Entry) bool) error {
	for island := range uint32(len(v.nodes)) {
		if !yield(v.entry(adapter.Box(v.islands.Position(island)), island)) {
			break
		}
	}
	return nil
}

func (v *listView[B]) BoardNumber(e engine.Entry) int64 {
	return int64(v.islands.Find(adapter.Unbox[B](e.Position)))
}
