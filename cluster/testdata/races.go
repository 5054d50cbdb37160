// Package races has two games with an index. Players add to a total, and whoever reaches the goal wins.
package races

import "github.com/crab/crab/games"

// Race lets a player add up to 3.
type Race struct {
	Goal int `default:"21"`
}

func (Race) Start() int                            { return 0 }
func (Race) Result(int, games.Player) games.Result { return games.Ongoing }

func (r Race) Moves(total int, _ games.Player, buf []int) []int { return r.add(total, 3, buf) }

func (r Race) add(total, most int, buf []int) []int {
	for next := total + 1; next <= min(total+most, r.Goal); next++ {
		buf = append(buf, next)
	}
	return buf
}

func (Race) Tier(total int, _ games.Player) int     { return total }
func (Race) Slots(int) uint64                       { return 2 }
func (Race) Index(_ int, mover games.Player) uint64 { return uint64(mover) }

func (Race) AtIndex(tier int, index uint64) (int, games.Player, bool) {
	return tier, games.Player(index), true
}

// Walk lets a player add up to 2.
type Walk struct{ Race }

func (w Walk) Moves(total int, _ games.Player, buf []int) []int { return w.add(total, 2, buf) }
