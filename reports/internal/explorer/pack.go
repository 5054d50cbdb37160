package explorer

import (
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/reports/internal/query"
)

// pack is what templates/solution.js reads. It is kept by columns, with
// what repeats in dictionaries. It holds only whole numbers and finished texts,
// so the page neither rounds nor words a verdict in a way of its own.
type pack struct {
	// Game is its name on the command line, or empty in a report made from Go.
	Game string `json:"game"`
	// Flags go with it, to solve as this report did.
	Flags    string    `json:"flags"`
	Sides    [2]string `json:"sides"`
	Total    int64     `json:"total"`
	HasStart bool      `json:"hasStart"`
	Symmetry bool      `json:"symmetry"`
	// Horizon is the depth of a limited horizon, or 0.
	Horizon int `json:"horizon"`
	// Plain leaves the labels out, for the words alone.
	Plain bool `json:"plain"`

	// These have an entry for each island.
	IDs        []string `json:"ids"`
	Names      []string `json:"names"`
	Depths     []int    `json:"depths"`
	States     []int32  `json:"states"`
	MoveCounts []int    `json:"moveCounts"`
	exits      [][]packedMove

	// These have an entry for each move. A step is its target less the one before. A move whose
	// target is not held has the step 0, and as its Beyond one more than the target's state.
	MoveSteps   []int32 `json:"moveSteps"`
	MoveNames   []int32 `json:"moveNames"`
	MoveRatings []int32 `json:"moveRatings"`
	MoveClicks  []int32 `json:"moveClicks"`
	MoveBeyond  []int32 `json:"moveBeyond"`

	StateList dictionary[value, packedState] `json:"stateList"`
	TextList  dictionary[string, string]     `json:"textList"`
	ClickList dictionary[string, [][]string] `json:"clickList"`

	pictures
}

func newPack(about games.Description, settings dst.Settings) *pack {
	return &pack{
		Sides:    [2]string{words.Visible(about.Sides[0]), words.Visible(about.Sides[1])},
		Symmetry: query.HasClasses(settings), Plain: settings.Labels == dst.PlainLabels,
	}
}

const (
	// notListed is the move count of an island whose moves are not held.
	notListed = -1
	// notHeld is the target of a move that leaves the pack.
	notHeld = -1
)

type packedMove struct{ to, beyond, name, rating, clicks int32 }

// dictionary numbers values in the order in which their keys are first seen.
type dictionary[K comparable, V any] struct {
	Values  []V `json:"values"`
	numbers map[K]int32
}

func (d *dictionary[K, V]) number(key K, value func() V) int32 {
	number, ok := d.numbers[key]
	if !ok {
		if d.numbers == nil {
			d.numbers = map[K]int32{}
		}
		number = int32(len(d.Values))
		d.numbers[key] = number
		d.Values = append(d.Values, value())
	}
	return number
}

func (p *pack) state(v value) int32 { return p.StateList.number(v, v.state) }

// beyond is the entry of MoveBeyond for a target with this value.
func (p *pack) beyond(v value) int32 { return 1 + p.state(v) }

func (p *pack) addIsland(at island, v value) {
	count := notListed
	if at.Verdict.Over {
		count = 0
	}
	p.States = append(p.States, p.state(v))
	p.IDs = append(p.IDs, at.ID())
	p.Names = append(p.Names, words.Visible(at.Name()))
	p.Depths = append(p.Depths, at.Depth())
	p.addPicture(at)
	p.MoveCounts = append(p.MoveCounts, count)
	p.exits = append(p.exits, nil)
}

// newMove has no target yet.
func (p *pack) newMove(m move, rating string) packedMove {
	text := func(s string) int32 { return p.TextList.number(s, func() string { return words.Visible(s) }) }
	return packedMove{to: notHeld, name: text(m.DisplayName()), rating: text(rating), clicks: p.clicks(m)}
}

func (p *pack) setMoves(from int32, exits []packedMove) {
	p.MoveCounts[from], p.exits[from] = len(exits), exits
}

// link gives the move of that rank its target.
func (p *pack) link(from int32, rank int, to int32) {
	exit := &p.exits[from][rank]
	exit.to, exit.beyond = to, 0
}

func (p *pack) clicks(m move) int32 {
	ways := m.Clicks()
	p.key = p.key[:0]
	for _, way := range ways {
		p.key = appendList(p.key, way)
	}
	return p.ClickList.number(string(p.key), func() [][]string {
		visible := make([][]string, len(ways))
		for i, way := range ways {
			visible[i] = visibleAll(way)
		}
		return visible
	})
}

// finish fills the columns of the moves.
func (p *pack) finish() {
	moves := 0
	for _, exits := range p.exits {
		moves += len(exits)
	}
	for _, column := range []*[]int32{&p.MoveSteps, &p.MoveNames, &p.MoveRatings, &p.MoveClicks, &p.MoveBeyond} {
		*column = slices.Grow(*column, moves)
	}
	var last int32
	for _, exits := range p.exits {
		for _, exit := range exits {
			if exit.to == notHeld {
				exit.to = last
			}
			p.MoveSteps = append(p.MoveSteps, exit.to-last)
			p.MoveNames = append(p.MoveNames, exit.name)
			p.MoveRatings = append(p.MoveRatings, exit.rating)
			p.MoveClicks = append(p.MoveClicks, exit.clicks)
			p.MoveBeyond = append(p.MoveBeyond, exit.beyond)
			last = exit.to
		}
	}
	p.exits = nil
}

func (p *pack) encode() (string, error) {
	p.finish()
	var packed strings.Builder
	letters := base64.NewEncoder(base64.URLEncoding, &packed)
	zipped, err := gzip.NewWriterLevel(letters, 4) // higher levels take far longer, and save little
	if err != nil {
		return "", err
	}
	err = cmp.Or(json.NewEncoder(zipped).Encode(p), zipped.Close(), letters.Close())
	return packed.String(), err
}
