package explorer

import (
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"strings"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/reports/internal/phrase"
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

	// These have an entry for each island.
	IDs        []string `json:"ids"`
	Names      []string `json:"names"`
	Depths     []int    `json:"depths"`
	States     []int32  `json:"states"`
	MoveCounts []int    `json:"moveCounts"`
	exits      [][]packedMove

	// These have an entry for each move. A step is its target less the one before.
	MoveSteps   []int32 `json:"moveSteps"`
	MoveNames   []int32 `json:"moveNames"`
	MoveRatings []int32 `json:"moveRatings"`
	MoveClicks  []int32 `json:"moveClicks"`

	StateList dictionary[stateKey, packedState] `json:"stateList"`
	TextList  dictionary[string, string]        `json:"textList"`
	ClickList dictionary[string, [][]string]    `json:"clickList"`

	pictures
}

// beyondEdge is the move count of an island whose moves are not held.
const beyondEdge = -1

type packedMove struct{ to, name, rating, clicks int32 }

type stateKey struct {
	label   dst.Label
	verdict dst.Verdict
	mover   games.Player
	score   float64
}

type packedState struct {
	Label   string `json:"label"`
	Mover   string `json:"mover"`
	Result  string `json:"result"`
	Brief   string `json:"brief"`
	Meaning string `json:"meaning"`
	Z       string `json:"z"`
	Over    bool   `json:"over"`
}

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

func (p *pack) addIsland(at island) error {
	score, err := query.Score(at)
	if err != nil {
		return err
	}
	key := stateKey{label: at.Label, verdict: at.Verdict, mover: at.Mover}
	if score != nil {
		key.score = *score
	}
	p.States = append(p.States, p.StateList.number(key, func() packedState {
		return packedState{
			Label: at.Label.String(), Mover: words.Player(at.Mover), Result: at.Verdict.Result.String(),
			Brief: phrase.Brief(at.Verdict), Meaning: words.Capital(phrase.Meaning(at)),
			Z: phrase.Optional(score, words.Decimal), Over: at.Verdict.Over,
		}
	}))
	count := beyondEdge
	if at.Verdict.Over {
		count = 0
	}
	p.IDs = append(p.IDs, at.ID())
	p.Names = append(p.Names, words.Visible(at.Name()))
	p.Depths = append(p.Depths, at.Depth())
	p.addPicture(at)
	p.MoveCounts = append(p.MoveCounts, count)
	p.exits = append(p.exits, nil)
	return nil
}

func (p *pack) addMoves(from int32, moves []move, targets []int32) {
	text := func(s string) int32 { return p.TextList.number(s, func() string { return words.Visible(s) }) }
	p.MoveCounts[from] = len(moves)
	p.exits[from] = make([]packedMove, len(moves))
	for i, m := range moves {
		p.exits[from][i] = packedMove{targets[i], text(m.DisplayName()), text(phrase.Rating(m)), p.clicks(m)}
	}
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

func (p *pack) encode() (string, error) {
	var last int32
	for _, exits := range p.exits {
		for _, exit := range exits {
			p.MoveSteps = append(p.MoveSteps, exit.to-last)
			p.MoveNames = append(p.MoveNames, exit.name)
			p.MoveRatings = append(p.MoveRatings, exit.rating)
			p.MoveClicks = append(p.MoveClicks, exit.clicks)
			last = exit.to
		}
	}
	var packed strings.Builder
	letters := base64.NewEncoder(base64.URLEncoding, &packed)
	zipped, err := gzip.NewWriterLevel(letters, 4) // higher levels take far longer, and save little
	if err != nil {
		return "", err
	}
	err = cmp.Or(json.NewEncoder(zipped).Encode(p), zipped.Close(), letters.Close())
	return packed.String(), err
}
