package explorer

import (
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"strconv"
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

	// These have an entry for each island. A picture is its frame, then its rows.
	IDs        []string  `json:"ids"`
	Names      []string  `json:"names"`
	Depths     []int     `json:"depths"`
	States     []int32   `json:"states"`
	Pictures   [][]int32 `json:"pictures"`
	MoveCounts []int     `json:"moveCounts"`
	exits      [][]packedMove

	// These have an entry for each move. A step is its target less the one before.
	MoveSteps   []int32 `json:"moveSteps"`
	MoveNames   []int32 `json:"moveNames"`
	MoveRatings []int32 `json:"moveRatings"`

	StateList dictionary[stateKey, packedState] `json:"stateList"`
	FrameList dictionary[string, packedFrame]   `json:"frameList"`
	RowList   dictionary[string, []string]      `json:"rowList"`
	TextList  dictionary[string, string]        `json:"textList"`

	key []byte // scratch
}

// beyondEdge is the move count of an island whose moves are not held.
const beyondEdge = -1

type packedMove struct{ to, name, rating int32 }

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

type packedFrame struct {
	Columns   []string `json:"columns"`
	Rows      []string `json:"rows"`
	Checkered bool     `json:"checkered"`
	Block     int      `json:"block"`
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
	p.Pictures = append(p.Pictures, p.picture(at))
	p.MoveCounts = append(p.MoveCounts, count)
	p.exits = append(p.exits, nil)
	return nil
}

func (p *pack) picture(at island) []int32 {
	picture, ok := at.Picture()
	if !ok {
		return nil
	}
	p.key = strconv.AppendInt(p.key[:0], int64(picture.Block), 10)
	p.key = strconv.AppendBool(p.key, picture.Checkered)
	p.key = appendList(appendList(p.key, picture.Columns), picture.Rows)
	frame := p.FrameList.number(string(p.key), func() packedFrame {
		return packedFrame{visibleAll(picture.Columns), visibleAll(picture.Rows), picture.Checkered, picture.Block}
	})
	numbers := append(make([]int32, 0, 1+len(picture.Cells)), frame)
	for _, row := range picture.Cells {
		p.key = appendList(p.key[:0], row)
		numbers = append(numbers, p.RowList.number(string(p.key), func() []string { return visibleAll(row) }))
	}
	return numbers
}

// appendList adds texts to a key, set apart by bytes that UTF-8 does not have.
func appendList(key []byte, texts []string) []byte {
	const endOfText, endOfList = 0xff, 0xfe
	for _, text := range texts {
		key = append(append(key, text...), endOfText)
	}
	return append(key, endOfList)
}

func visibleAll(texts []string) []string {
	visible := make([]string, len(texts))
	for i, text := range texts {
		visible[i] = words.Visible(text)
	}
	return visible
}

func (p *pack) addMoves(from int32, moves []move, targets []int32) {
	text := func(s string) int32 { return p.TextList.number(s, func() string { return words.Visible(s) }) }
	p.MoveCounts[from] = len(moves)
	p.exits[from] = make([]packedMove, len(moves))
	for i, m := range moves {
		p.exits[from][i] = packedMove{targets[i], text(m.Name()), text(phrase.Rating(m))}
	}
}

func (p *pack) encode() (string, error) {
	var last int32
	for _, exits := range p.exits {
		for _, exit := range exits {
			p.MoveSteps = append(p.MoveSteps, exit.to-last)
			p.MoveNames = append(p.MoveNames, exit.name)
			p.MoveRatings = append(p.MoveRatings, exit.rating)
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
