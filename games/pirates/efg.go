package pirates

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"

	"github.com/crab/crab/games"
	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/input/textfile"
)

// ReadEFG reads a game tree in Gambit's extensive format, which must have two
// players, no chance, no hidden information and a constant sum. Player 1 is
// White. The payoffs along a path are added up, and the player with the greater
// total wins; equal totals are a draw.
//
// Nodes are numbered from 1 in the order of the file. The seventh is the island
// "n7" if it has no name, and "name#7" if another node has the same one.
func ReadEFG(r io.Reader) (Map, error) { return decodeAnd(r, parseEFG) }

// payoffs are those of White and Black. They are shared, so never changed in place.
type payoffs [2]*big.Rat

func (p payoffs) plus(q payoffs) payoffs {
	return payoffs{new(big.Rat).Add(p[0], q[0]), new(big.Rat).Add(p[1], q[1])}
}

func (p payoffs) equals(q payoffs) bool { return p[0].Cmp(q[0]) == 0 && p[1].Cmp(q[1]) == 0 }

// maxPayoffBits bounds the denominator of a total, which can grow with every node on a path.
const maxPayoffBits = 8192

type efgNode struct {
	name, action string
	parent       int
	mover        games.Player
	result       games.Result
}

// fork is a decision on the path to the node being read.
type fork struct {
	node int
	// actions holds those whose subtrees are still to come.
	actions []string
	total   payoffs
}

// declared is a value and where the file first gave it.
type declared struct {
	payoffs
	offset int
}

type efgParser struct {
	efgScanner
	m        Map
	nodes    []efgNode
	path     []fork
	infosets map[[2]int]int // offsets, by player and number
	outcomes map[int]declared
	// endings holds the first ending of each result, and sum that of the very first.
	endings   map[games.Result]payoffs
	sum       *big.Rat
	sumOffset int
}

func parseEFG(ctx context.Context, text string) (Map, error) {
	p := efgParser{infosets: map[[2]int]int{}, outcomes: map[int]declared{}, endings: map[games.Result]payoffs{}}
	p.source = newSource(ctx, text)
	p.advance()
	p.prologue()
	for p.node(); p.err == nil && len(p.path) > 0; {
		p.node()
	}
	if p.token.kind != endOfFile {
		p.unexpected("the end of the file, since every action has its node")
	}
	if p.err != nil {
		return Map{}, p.err
	}
	m := p.toMap()
	return m, p.err
}

func (p *efgParser) lineOf(offset int) int { return strings.Count(p.text[:offset], "\n") + 1 }

func (p *efgParser) prologue() {
	if p.token.is("NFG") {
		p.refuse(p.token.offset, "this is a game in strategic form, whose players choose at once; only trees (EFG) can be solved")
	}
	p.expect("EFG")
	if p.expect("2"); !p.token.is("R") && !p.token.is("D") {
		p.unexpected(`"R"`)
	}
	p.advance()
	p.m.Title = p.label("the title")
	offset := p.token.offset
	players := p.labels("a player's name")
	if len(players) != 2 {
		p.refuse(offset, "the game has %s, but only games of two can be solved", words.Count(len(players), "player", "players"))
		return
	}
	p.m.Rules = fmt.Sprintf("White is %q and Black is %q. The payoffs along the way are added up: the greater total wins, and equal totals are a draw.",
		cmp.Or(players[0], "Player 1"), cmp.Or(players[1], "Player 2"))
	p.skipLabel() // the comment
}

func (p *efgParser) node() {
	kind := p.token
	switch {
	case kind.is("c"):
		p.refuse(kind.offset, "this is a chance node, but only games without chance can be solved")
	case !kind.is("p") && !kind.is("t"):
		p.unexpected("a node, which begins with p or t")
	case len(p.nodes) > maxBridges:
		p.refuse(kind.offset, "%w", errTooManyBridges)
	}
	p.advance()
	node, total := efgNode{name: p.label("the node's name")}, payoffs{new(big.Rat), new(big.Rat)}
	if last := len(p.path) - 1; last >= 0 {
		above := &p.path[last]
		node.parent, node.action, total = above.node, above.actions[0], above.total
		node.mover = p.nodes[above.node].mover.Opponent()
		if above.actions = above.actions[1:]; len(above.actions) == 0 {
			p.path = p.path[:last]
		}
	}
	if kind.is("t") {
		node.result = p.judge(p.addOutcome(total), kind.offset)
	} else {
		var actions []string
		node.mover, actions = p.decision(kind.offset)
		p.path = append(p.path, fork{len(p.nodes), actions, p.addOutcome(total)})
	}
	nodes, err := progress.Grow(p.meter, p.nodes, 1)
	if p.stopFor(err); err == nil {
		p.nodes = append(nodes, node)
	}
}

func (p *efgParser) decision(offset int) (mover games.Player, actions []string) {
	at := p.token.offset
	player := p.whole("the player's number")
	if player != 1 && player != 2 {
		p.refuse(at, "the player is %d, but must be 1 or 2", player)
		return mover, nil
	}
	infoset := [2]int{player, p.whole("the number of an information set")}
	if first, shared := p.infosets[infoset]; shared {
		p.refuse(offset, "player %d cannot tell this node from the one on line %d (both are in information set %d), but only games without hidden information can be solved",
			player, p.lineOf(first), infoset[1])
	}
	p.infosets[infoset] = offset
	p.skipLabel()
	if actions = p.labels("an action's name"); len(actions) == 0 {
		p.refuse(offset, "this node has no actions; an ending begins with t")
	}
	return games.Player(player - 1), actions
}

// addOutcome reads a node's outcome. Number 0 is none, and one that was described before need not be again.
func (p *efgParser) addOutcome(total payoffs) payoffs {
	offset := p.token.offset
	number := p.whole("the number of an outcome")
	outcome, known := p.outcomes[number]
	if p.skipLabel(); p.token.is("{") {
		given := p.payoffs()
		switch {
		case number == 0 && (given[0].Sign() != 0 || given[1].Sign() != 0):
			p.refuse(offset, "outcome 0 stands for none, so it cannot have payoffs")
		case known && !given.equals(outcome.payoffs):
			p.refuse(offset, "outcome %d has other payoffs on line %d", number, p.lineOf(outcome.offset))
		case !known:
			outcome, known = declared{given, offset}, true
			p.outcomes[number] = outcome
		}
	}
	if !known {
		if number != 0 {
			p.refuse(offset, "outcome %d has no payoffs", number)
		}
		return total
	}
	if total = total.plus(outcome.payoffs); max(total[0].Denom().BitLen(), total[1].Denom().BitLen()) > maxPayoffBits {
		p.refuse(offset, "%w", limit.Errorf("the payoffs add up to a fraction longer than the limit of %d bits", maxPayoffBits))
	}
	return total
}

func (p *efgParser) payoffs() payoffs {
	p.expect("{")
	given := payoffs{p.number(), p.number()}
	if !p.token.is("}") {
		p.unexpected(`"}" after the two players' payoffs`)
	}
	p.advance()
	return given
}

func (p *efgParser) judge(total payoffs, offset int) games.Result {
	if sum := new(big.Rat).Add(total[0], total[1]); p.sum == nil {
		p.sum, p.sumOffset = sum, offset
	} else if sum.Cmp(p.sum) != 0 {
		p.refuse(offset, "the payoffs add up to %s here and to %s on line %d, but only games with a constant sum can be solved",
			sum.RatString(), p.sum.RatString(), p.lineOf(p.sumOffset))
	}
	result := [...]games.Result{games.BlackWins, games.Draw, games.WhiteWins}[total[0].Cmp(total[1])+1]
	if first, seen := p.endings[result]; !seen {
		p.endings[result] = total
	} else if !first.equals(total) && len(p.m.Warnings) == 0 {
		p.m.Warnings = append(p.m.Warnings, textfile.ErrorAt(p.text, offset,
			"some wins pay more than others, but only who gets the greater payoff counts").Error())
	}
	return result
}

func (p *efgParser) toMap() Map {
	p.nameNodes()
	m, root := p.m, p.nodes[0]
	m.Start, m.Turn, m.Islands = root.name, root.mover, []string{root.name}
	m.Results, m.Movers = map[string]games.Result{}, map[string]games.Player{}
	var err error
	m.Bridges, err = progress.Grow(p.meter, m.Bridges, len(p.nodes)-1)
	p.stopFor(err)
	for i, node := range p.nodes {
		if p.step(); p.err != nil {
			break
		}
		if m.Movers[node.name] = node.mover; node.result != games.Ongoing {
			m.Results[node.name] = node.result
		}
		if above := p.nodes[node.parent]; i > 0 {
			m.Bridges = append(m.Bridges, Bridge{above.name, node.name, node.action, WhiteOnly + Access(above.mover), node.mover == above.mover})
		}
	}
	return m
}

// nameNodes gives every node a name of its own.
func (p *efgParser) nameNodes() {
	uses := map[string]int{}
	for _, node := range p.nodes {
		if p.step(); p.err != nil {
			return
		}
		uses[plainName(node.name)]++
	}
	for i, node := range p.nodes {
		name := node.name + "#"
		if key := plainName(node.name); key == "" {
			name = "n"
		} else if uses[key] == 1 {
			continue
		}
		for name += strconv.Itoa(i + 1); uses[plainName(name)] > 0; {
			name += "_"
		}
		p.nodes[i].name = name
	}
}
