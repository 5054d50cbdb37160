package dataset

import (
	"strings"

	"github.com/crab/crab/catalog"
)

// Game is a row of the list of games.
type Game struct {
	Name    string  `json:"name"`
	Title   string  `json:"title"`
	Rules   string  `json:"rules"`
	Start   string  `json:"start"`
	Options options `json:"options"`
}

type options []catalog.Option

// String gives the defaults as they would follow a game's name.
func (list options) String() string {
	var settings []string
	for _, o := range list {
		settings = append(settings, o.Name+"="+o.Default)
	}
	return strings.Join(settings, ",")
}
