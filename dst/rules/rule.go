package rules

// Role says which of a graph's two signs is that of the player to move.
type Role uint8

// The roles. Each is also an index into [Graph.Signs].
const (
	Attack Role = iota
	Defend
)

// String is "attack" or "defend".
func (r Role) String() string { return [...]string{"attack", "defend"}[r&1] }

// Rule is an input, an action and an output.
type Rule struct {
	Name  string
	Role  Role
	Input Graph
	// Actions is the cells of Input of which the player takes any one.
	Actions uint64
	// Unless is the guard: the rule is passed over if the board holds one of these.
	Unless []Graph
	// Repair marks a rule that comes from a counterexample.
	Repair bool
}

// Output is the input after the first of its actions.
func (r Rule) Output() Graph { return r.Input.with(lowest(r.Actions), r.Role) }
