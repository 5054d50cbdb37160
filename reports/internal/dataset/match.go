package dataset

import (
	"github.com/crab/crab/analysis/match"
	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/render/formats"
	"github.com/crab/crab/reports/internal/phrase"
	"github.com/crab/crab/reports/internal/statistics"
)

type matchRecord struct {
	Game     string        `json:"game"`
	Position *string       `json:"position"`
	Games    int           `json:"games"`
	Seed     uint64        `json:"seed"`
	Agents   []agentRecord `json:"agents"`
	Repeated int           `json:"repeated"`
	Cut      int           `json:"cut"`
	MaxPlies int           `json:"max_plies"`
	Unsolved string        `json:"unsolved,omitempty"`
	Stopped  string        `json:"stopped,omitempty"`
}

type agentRecord struct {
	Name string `json:"name"`
	outcomes
	Moves      int             `json:"moves"`
	Mistakes   *int            `json:"mistakes"`
	Forfeits   int             `json:"forfeits"`
	WinsLow    float64         `json:"wins_low"`
	WinsHigh   float64         `json:"wins_high"`
	DrawsLow   float64         `json:"draws_low"`
	DrawsHigh  float64         `json:"draws_high"`
	LossesLow  float64         `json:"losses_low"`
	LossesHigh float64         `json:"losses_high"`
	AsWhite    outcomes        `json:"as_white" csv:"-"`
	AsBlack    outcomes        `json:"as_black" csv:"-"`
	Commonest  []mistakeRecord `json:"commonest_mistakes" csv:"-"`
	Causes     []forfeitRecord `json:"forfeit_causes" csv:"-"`
}

type outcomes struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

type mistakeRecord struct {
	Position string   `json:"position"`
	Turn     string   `json:"turn"`
	Move     string   `json:"move"`
	Times    int      `json:"times"`
	Before   string   `json:"before"`
	After    string   `json:"after"`
	Right    []string `json:"right"`
}

type forfeitRecord struct {
	Cause    string `json:"cause"`
	Times    int    `json:"times"`
	Game     int    `json:"first_game"`
	Position string `json:"position"`
	Stderr   string `json:"stderr,omitempty"`
}

type agentRow struct {
	agentRecord
	Opponent string `json:"opponent"`
	Games    int    `json:"games"`
}

// Matches is an array of objects as JSON, or if it is no curve the one object. As CSV each has a row for each agent.
func Matches(results match.Results, isCurve bool) (*formats.Records, error) {
	var records []matchRecord
	var rows []agentRow
	for _, result := range results {
		r, err := matchOf(result)
		if err != nil {
			return nil, err
		}
		records = append(records, r)
		for i, agent := range r.Agents {
			rows = append(rows, agentRow{agent, r.Agents[1-i].Name, r.Games})
		}
	}
	if isCurve {
		return formats.List(rows, records), nil
	}
	return formats.List(rows, records[0]), nil
}

func matchOf(result *match.Result) (matchRecord, error) {
	r := matchRecord{
		Game: result.Name, Games: result.Games, Seed: result.Options.Seed,
		Repeated: result.Repeated, Cut: result.Cut, MaxPlies: result.Options.MaxPlies,
	}
	if result.Start != "" {
		r.Position = &result.Start
	}
	if result.Unsolved != nil {
		r.Unsolved = result.Unsolved.Error()
	}
	if result.Stopped != nil {
		r.Stopped = result.Stopped.Error()
	}
	for _, score := range result.Agents {
		agent := agentOf(score, result.Games)
		if result.Unsolved == nil {
			agent.Mistakes, agent.Commonest = &score.Mistakes, []mistakeRecord{}
		}
		for _, m := range score.Commonest {
			from := m.Move.From()
			right, err := RightMoves(from)
			if err != nil {
				return r, err
			}
			agent.Commonest = append(agent.Commonest, mistakeRecord{
				Position: from.Name(), Turn: from.Mover.String(), Move: m.Move.Name(), Times: m.Times,
				Before: phrase.Result(from.Verdict.Result), After: phrase.Result(m.Move.To.Verdict.Result),
				Right: phrase.Names(right),
			})
		}
		r.Agents = append(r.Agents, agent)
	}
	return r, nil
}

func agentOf(score match.Score, games int) agentRecord {
	wins := statistics.Wilson(score.Wins, games)
	draws := statistics.Wilson(score.Draws, games)
	losses := statistics.Wilson(score.Losses, games)
	r := agentRecord{
		Name: score.Name, outcomes: outcomes(score.Outcomes), Moves: score.Moves, Forfeits: score.Forfeits,
		WinsLow: wins.Low, WinsHigh: wins.High, DrawsLow: draws.Low, DrawsHigh: draws.High,
		LossesLow: losses.Low, LossesHigh: losses.High,
		AsWhite: outcomes(score.BySide[0]), AsBlack: outcomes(score.BySide[1]), Causes: []forfeitRecord{},
	}
	for _, f := range score.Causes {
		r.Causes = append(r.Causes, forfeitRecord(f))
	}
	return r
}

// RightMoves lists those that keep an island's outcome, best first.
func RightMoves(at dst.Island[dst.Board]) (right []dst.Move[dst.Board], _ error) {
	moves, err := at.Moves()
	for _, m := range moves {
		if m.To.Verdict.Result == at.Verdict.Result {
			right = append(right, m)
		}
	}
	return right, err
}
