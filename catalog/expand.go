package catalog

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/crab/crab/internal/gamekit/fields"
)

const maxExpanded = 1000

var errTooManyGames = fmt.Errorf("that is more than %d games", maxExpanded)

// Expand is [Catalog.Expand] for the built-in games.
func Expand(spec string) ([]string, error) { return Builtin().Expand(spec) }

// Expand lists the games that a spec with ranges and lists stands for, such as
// "fingers:base=2..13" or "mnk:cols=3,4,k=2|3". Several give every combination,
// with the last changing fastest. Any other spec stands for itself.
func (c Catalog) Expand(spec string) ([]string, error) {
	entry, options, ok := c.find(spec)
	if !ok {
		return []string{spec}, nil
	}
	settings, err := entry.parse(options)
	specs := []string{entry.Name}
	joint := ":"
	for i := 0; i < len(settings) && err == nil; i++ {
		var values []string
		values, err = settings[i].expand()
		if err == nil {
			specs, err = combine(specs, joint+settings[i].Name+"=", values)
		}
		joint = ","
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", entry.Name, err)
	}
	if len(specs) == 1 && !strings.Contains(options, "..") {
		return []string{spec}, nil
	}
	return specs, nil
}

func combine(heads []string, joint string, tails []string) (all []string, err error) {
	if len(heads)*len(tails) > maxExpanded {
		return nil, errTooManyGames
	}
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, head+joint+tail)
		}
	}
	return all, nil
}

// expand also finds the ranges among the items of a list: heaps=1..3+4.
func (s setting) expand() (all []string, err error) {
	if s.field.Type.Kind() == reflect.String {
		return s.values, nil
	}
	for _, value := range s.values {
		lists, joint := []string{""}, ""
		for item := range strings.SplitSeq(value, "+") {
			items, err := expandRange(strings.TrimSpace(item))
			if err == nil {
				lists, err = combine(lists, joint, items)
			}
			if err != nil {
				return nil, fmt.Errorf("the option %s: %w", s.Name, err)
			}
			joint = "+"
		}
		all = append(all, lists...)
		if len(all) > maxExpanded {
			return nil, errTooManyGames
		}
	}
	return all, nil
}

func expandRange(text string) ([]string, error) {
	values, err := fields.Range(text, maxExpanded)
	if errors.Is(err, fields.ErrLongRange) {
		return nil, errTooManyGames
	}
	return values, err
}
