package horizon

import (
	"math"
	"sort"

	"github.com/crab/crab/dst/internal/sight"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/engine/compact"
	"github.com/crab/crab/internal/engine/memo"
	"github.com/crab/crab/internal/gamekit/adapter"
)

// listView holds every island within the horizon, numbered breadth first.
type listView[B comparable] struct {
	graph
	// islands gives each position the number of its board.
	islands memo.Table[B, uint32]
	photos  uint32
	// layers holds the first island of each depth.
	layers []int
	extent sight.Extent
}

var errCrowded = limit.Errorf("there are too many islands to list")

// list fails with a limit if the islands do not fit.
func list[B comparable](game games.Game[B], start games.Position[B], o Options, config compact.Config) (_ sight.View, err error) {
	stepper := adapter.NewStepper(game)
	defer stepper.Catch(&err)
	v := &listView[B]{extent: sight.Extent{Whole: true}}
	v.add(&start)
	var next []games.Position[B]
	for depth, first := 0, 0; first < v.islands.Len(); depth++ {
		end := v.islands.Len()
		if v.layers = append(v.layers, first); o.MaxIslands == 0 && v.forecast(o.Depth-depth) > float64(o.room()) {
			return nil, errCrowded
		}
		for ; first < end; first++ {
			if err := v.check(first, o.room(), stepper.Due(), config); err != nil {
				return nil, err
			}
			var result games.Result
			p := v.islands.Position(uint32(first))
			if depth == o.Depth && !v.extent.Whole {
				result, next = stepper.Outcome(p), next[:0]
			} else {
				result, next = stepper.Expand(p, next[:0])
			}
			v.link(next, depth < o.Depth)
			v.nodes = append(v.nodes, node{end: len(v.targets), mover: p.Mover, result: result})
		}
	}
	if !v.extent.Whole {
		v.cut(v.layers[o.Depth])
	}
	v.extent.Bridges, err = v.label(!v.extent.Whole, config)
	return v, err
}

func (v *listView[B]) check(done, room int, due bool, config compact.Config) error {
	if v.islands.Len() > room {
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
	last := float64(v.islands.Len() - v.layers[n-1])
	return last * math.Pow(last/float64(v.layers[n-1]-v.layers[n-2]), float64(min(pliesLeft, 2)))
}

// add numbers an island, and its board if no other island has it.
func (v *listView[B]) add(p *games.Position[B]) uint32 {
	island := v.islands.Add(p)
	if photo := v.islands.Value(island); *photo == 0 {
		if *photo = v.islands.Find(games.Position[B]{Board: p.Board, Mover: p.Mover.Opponent()}); *photo == 0 {
			v.photos++
			*photo = v.photos
		}
	}
	return island
}

// link records the bridges to next. From the last layer it adds no island: it
// only finds out whether the game goes on beyond it.
func (v *listView[B]) link(next []games.Position[B], grow bool) {
	for i := range next {
		if !grow && v.islands.Find(next[i]) == 0 {
			v.extent.Whole = false
			return
		}
		v.targets = append(v.targets, v.add(&next[i]))
	}
}

func (v *listView[B]) mark(island uint32) sight.Mark {
	n := v.nodes[island]
	depth := sort.SearchInts(v.layers, int(island)+1) - 1
	return sight.Mark{Result: n.proved, Index: int(n.index), Depth: depth, Over: n.result != games.Ongoing, Endless: n.endless, Rough: n.rough}
}

func (v *listView[B]) Find(p adapter.Position) (sight.Mark, error) {
	island, ok := v.islands.Number(adapter.Unbox[B](p))
	if !ok {
		return sight.Mark{}, errBeyond
	}
	return v.mark(island), nil
}

func (v *listView[B]) Reached(p adapter.Position, _ int) (sight.Mark, error) { return v.Find(p) }

func (v *listView[B]) Each(yield func(adapter.Position, sight.Mark) bool) error {
	for island := range uint32(len(v.nodes)) {
		if !yield(adapter.Box(v.islands.Position(island)), v.mark(island)) {
			break
		}
	}
	return nil
}

func (v *listView[B]) Photo(p adapter.Position) int64 {
	return int64(v.islands.Find(adapter.Unbox[B](p)))
}

func (v *listView[B]) Extent() sight.Extent { return v.extent }
