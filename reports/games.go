package reports

import (
	"context"
	"strings"

	"github.com/crab/crab/catalog"
	"github.com/crab/crab/internal/render/doc"
)

// Games lists the games of a catalogue, or those that are named, with their
// options and rules. It can also be written as JSON or CSV.
func Games(ctx context.Context, games catalog.Catalog, names ...string) (*Document, error) {
	if len(names) == 0 {
		for _, entry := range games {
			names = append(names, entry.Name)
		}
	}
	d := newDocument("")
	var records []gameRecord
	for _, name := range names {
		game, err := games.Open(ctx, name)
		if err != nil {
			return nil, err
		}
		r := gameRecord{Name: name, Title: game.Description().Title, Rules: introduction(game.Description()), Options: games.Options(name)}
		if start, err := game.Position(ctx, "", ""); err == nil {
			if r.Start, err = game.PositionName(start); err != nil {
				return nil, err
			}
		}
		records, d.model.Sections = append(records, r), append(d.model.Sections, r.section())
	}
	d.model.Footer = "Options follow the name, as in mnk:cols=4,rows=3,k=3. A game can also be a file."
	offerRecords(d, "name,title,rules,start,options", listed(records))
	return d, nil
}

type gameRecord struct {
	Name    string           `json:"name"`
	Title   string           `json:"title"`
	Rules   string           `json:"rules"`
	Start   string           `json:"start"`
	Options []catalog.Option `json:"options"`
}

func (r gameRecord) cells() []string {
	var options []string
	for _, o := range r.Options {
		options = append(options, o.Name+"="+o.Default)
	}
	return []string{r.Name, r.Title, r.Rules, r.Start, strings.Join(options, ",")}
}

func (r gameRecord) section() doc.Section {
	var facts doc.Facts
	for _, o := range r.Options {
		facts = append(facts, doc.Fact{Name: o.Name + "=" + o.Default, Value: o.Help})
	}
	if r.Start != "" {
		facts = append(facts, doc.Fact{Name: "starts at", Value: r.Start})
	}
	return doc.Section{Title: r.Name + ": " + r.Title, Blocks: []doc.Block{doc.Paragraph{Text: r.Rules}, facts}}
}
