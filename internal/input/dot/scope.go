package dot

import (
	"slices"

	"github.com/crab/crab/internal/input/scan"
)

type defaults struct{ node, edge Attributes }

func (d defaults) with(more defaults) defaults {
	return defaults{d.node.With(more.node), d.edge.With(more.edge)}
}

// scope is the graph or one of its subgraphs.
type scope struct {
	parent *scope
	depth  int
	named  map[string]*scope
	// own holds the defaults that were set here, and inForce those with the inherited ones.
	own, inForce defaults
	// members is not kept for the graph itself. isMember is nil while they are few.
	members  []*Node
	isMember map[*Node]bool
}

// open gives the subgraph of this name, or a new one if name is no ID.
func (s *scope) open(name scan.Token) *scope {
	sub := s.named[name.Text]
	if sub == nil || !name.IsID() {
		sub = &scope{parent: s, depth: s.depth + 1}
	}
	if name.IsID() {
		if s.named == nil {
			s.named = map[string]*scope{}
		}
		s.named[name.Text] = sub
	}
	sub.inForce = s.inForce.with(sub.own)
	return sub
}

func (s *scope) setDefaults(more defaults) {
	s.own, s.inForce = s.own.with(more), s.inForce.with(more)
}

// addMember makes a node a member of the subgraph and of those around it, and counts how many gained it.
func (s *scope) addMember(node *Node) (gained int) {
	const few = 16
	for ; s.parent != nil && !s.has(node); s = s.parent {
		s.members = append(s.members, node)
		gained++
		if len(s.members) <= few {
			continue
		}
		if s.isMember == nil {
			s.isMember = map[*Node]bool{}
		}
		for _, member := range s.members[len(s.isMember):] {
			s.isMember[member] = true
		}
	}
	return gained
}

func (s *scope) has(node *Node) bool {
	if s.isMember != nil {
		return s.isMember[node]
	}
	return slices.Contains(s.members, node)
}

func (s *scope) encloses(inner *scope) bool {
	for inner.depth > s.depth {
		inner = inner.parent
	}
	return inner == s
}
