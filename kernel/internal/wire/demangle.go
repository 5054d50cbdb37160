package wire

// Package cells mangles the user's names, and both the evaluator and the worker must undo that in what they report.
// Every generated part of a name has a fixed form, so three passes of regular expressions do it, with no table.

import (
	"regexp"

	"github.com/crab/crab/internal/gamekit/adapter"
)

// Mark is in every name that is generated for a cell, and in none that anyone types.
const Mark = adapter.CellMark

// UnitPrefix begins the import path of each compiled cell.
const UnitPrefix = "notebook/"

const (
	number = Mark + `\d+` + Mark
	// unitQualifier is how generated code, the runtime and the compiler name a unit.
	unitQualifier = `(` + Mark + `unit\d+|\b` + UnitPrefix + `\d+|"` + UnitPrefix + `\d+")\.`
	kindPrefix    = `\b[VFMTC](` + number + `|` + Mark + `)`
)

var (
	slotPointer = regexp.MustCompile(`\(\*V` + number + `([\pL\pN_]+)\)`)
	generated   = regexp.MustCompile(unitQualifier + `|` + kindPrefix + `|` + number + `|go\.shape\.`)
	cellFile    = regexp.MustCompile(`[^\s(]*/(In\[\d+\])`)
)

// Demangle puts the user's names back into a message of the compiler or the runtime.
func Demangle(message string) string {
	message = slotPointer.ReplaceAllString(message, "$1")
	return cellFile.ReplaceAllString(generated.ReplaceAllString(message, ""), "$1")
}
