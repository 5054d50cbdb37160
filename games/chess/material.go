package chess

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/crab/crab/games"
)

// material is the two men beside the kings, 0 for each that is missing.
type material [maxMen - 2]man

// parseMaterial reads "KQvKR", in any letter case and also as "KQKR" or "KQ vs KR".
func parseMaterial(text string) (m material, err error) {
	plain := strings.NewReplacer("VS", "V", "-", "V", " ", "").Replace(strings.ToUpper(text))
	white, black, found := strings.Cut(plain, "V")
	if second := strings.LastIndexByte(plain, 'K'); !found && second > 0 {
		white, black = plain[:second], plain[second:]
	}
	var men []man
	for p, side := range [...]string{white, black} {
		if strings.Count(side, "K") != 1 {
			return m, fmt.Errorf("material %q needs one king a side, as in KQvKR", text)
		}
		for _, letter := range strings.Replace(side, "K", "", 1) {
			k, ok := kindOf(letter)
			if !ok {
				return m, fmt.Errorf("material %q has %q, but the men are K, Q, R, B, N and P", text, letter)
			}
			men = append(men, k.of(games.Player(p)))
		}
	}
	if len(men) > len(m) {
		return m, fmt.Errorf("material %q has %d men, but the most is %d, kings included", text, len(men)+2, maxMen)
	}
	copy(m[:], men)
	return m, nil
}

func (m material) String() string {
	sides := [2]string{"K", "K"}
	for _, one := range m {
		if one != 0 {
			sides[one.owner()] += one.kind().letter()
		}
	}
	return sides[games.White] + "v" + sides[games.Black]
}

// fits reports whether the men can fill the two stages of an ending.
func (m material) fits(e ending, fills func(man, stage) bool) bool {
	return fills(m[0], e.low) && fills(m[1], e.high) || fills(m[1], e.low) && fills(m[0], e.high)
}

// is reports a man at this stage.
func is(m man, s stage) bool { return s.man() == m }

// becomes reports a stage that a man is at or can come to.
func becomes(m man, s stage) bool {
	return s == gone || is(m, s) || m.kind() == pawn && m.owner() == s.owner()
}

// choose sets the tiers that hold the material, and those that it leads to.
func (g *Game) choose(m material) {
	g.material = m.String()
	for tier := range tiers {
		if e, exists := endingOf(tier); exists && m.fits(e, becomes) {
			g.wholeTiers = append(g.wholeTiers, tier)
			g.startTiers[tier] = !e.enPassant && m.fits(e, is)
		}
	}
}

// Opens implements [games.Opener]: a material has no usual start.
func (g *Game) Opens() (games.Player, bool) { return games.White, g.material == "" }

// Starts implements [games.MultiStarter]. It lists every placement of the
// material in which the player who is not to move is not in check.
func (g *Game) Starts() iter.Seq2[Board, games.Player] {
	if g.material == "" {
		return nil
	}
	return func(yield func(Board, games.Player) bool) {
		for _, tier := range g.wholeTiers {
			if g.startTiers[tier] && !g.listTier(tier, yield) {
				return
			}
		}
	}
}

func (g *Game) listTier(tier int, yield func(Board, games.Player) bool) bool {
	var images []Board
	for index := range g.Slots(tier) {
		b, mover, used := g.AtIndex(tier, index)
		if !used {
			continue
		}
		images = g.Images(b, images[:0])
		for i, image := range images {
			if !slices.Contains(images[:i], image) && !yield(image, mover) {
				return false
			}
		}
	}
	return true
}

// WholeTiers implements [games.Exhaustive]: the material and all that captures
// and promotions make of it.
func (g *Game) WholeTiers() []int { return slices.Clone(g.wholeTiers) }

// IsStart implements [games.Exhaustive].
func (g *Game) IsStart(b Board, mover games.Player) bool {
	tier := g.Tier(b, mover)
	return tier >= 0 && g.startTiers[tier]
}
