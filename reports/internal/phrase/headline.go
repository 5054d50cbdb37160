package phrase

const (
	// DrawHeadline is the verdict on a drawn position.
	DrawHeadline = "A draw: neither side can force a win"
	// Best is the rating of a move that no other beats.
	Best = "best"
)
