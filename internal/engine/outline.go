package engine

// Outline is what a cluster needs to know of a step, in a solve that is cut into steps and tasks.
// Its fields pass through Temporal, between workers that may be of different versions.
type Outline struct {
	// Tasks is 0 once the game is solved.
	Tasks     int
	Labelling bool
	// Found and Labelled count islands, or the slots of an index, before the step.
	Found, Labelled int64
}
