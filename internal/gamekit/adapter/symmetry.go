package adapter

// Symmetric reports whether the game offers Images.
func (g *Game) Symmetric() bool { return g.images != nil }

// Images lists the distinct positions that play like p, p included.
func (g *Game) Images(p Position) []Position {
	if g.images == nil {
		return []Position{p}
	}
	defer guardAt("Images", p)
	var images []Position
	for _, board := range g.images(p.Board) {
		images = append(images, Position{Board: board, Mover: p.Mover})
	}
	return Distinct(images)
}

// ColourBlind reports whether the game offers SwapColours.
func (g *Game) ColourBlind() bool { return g.swap != nil }

// Twin is p with the colours swapped, and the other player to move. The game must be colour-blind.
func (g *Game) Twin(p Position) Position {
	defer guardAt("SwapColours", p)
	return Position{Board: g.swap(p.Board), Mover: p.Mover.Opponent()}
}

// Folds says which positions count as one: the images of a position, and its twin.
type Folds struct{ Images, Colours bool }

// Class lists the distinct positions that count as one with p, p included.
func (g *Game) Class(p Position, folds Folds) []Position {
	class := []Position{p}
	if folds.Images {
		class = g.Images(p)
	}
	if folds.Colours {
		for _, image := range class {
			class = append(class, g.Twin(image))
		}
	}
	return class
}
