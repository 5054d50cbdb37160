//go:build linux

package cluster_test

import "github.com/crab/crab/games"

// fan has one move to each of many tiers, and so a step of very many tasks.
type fan struct{ Width int }

// newFan fills in the default.
func newFan() (*fan, error) { return &fan{Width: 10}, nil }

func (*fan) Start() int { return 0 }

func (*fan) Result(int, games.Player) games.Result { return games.Ongoing }

func (g *fan) Moves(at int, _ games.Player, buf []int) []int {
	for to := 1; at == 0 && to <= g.Width; to++ {
		buf = append(buf, to)
	}
	return buf
}

func (*fan) Tier(at int, _ games.Player) int        { return at }
func (*fan) Slots(int) uint64                       { return 2 }
func (*fan) Index(_ int, mover games.Player) uint64 { return uint64(mover) }

func (*fan) AtIndex(tier int, index uint64) (int, games.Player, bool) {
	return tier, games.Player(index), true
}
