// Package wire is what the engine and its worker process say to each other.
//
// Requests and events are JSON, on a pipe each. Before an event the worker
// writes a marker to its standard output and error, so the engine can put the
// event in its place among what the cell printed.
package wire

import (
	"encoding/json"
	"regexp"

	"github.com/crab/crab/internal/gamekit/adapter"
	"github.com/crab/crab/kernel/internal/eval"
)

// The worker's file descriptors for requests and for events.
const (
	RequestFD = 3
	EventFD   = 4
)

// MarkerStart comes before the worker's first argument in a marker. Text seldom
// holds it, so next to none is held back for looking like the start of one.
const MarkerStart = "\x00"

// Request is from the engine. One of its groups of fields is set.
type Request struct {
	// Plugin is a compiled cell to run in the folder Dir.
	Plugin, Dir string
	Interrupt   bool
	// Line answers a request for input, unless there is no more.
	Line    *string
	NoInput bool
	// Release lists the slots of variables that are gone.
	Release []int
}

// Kind says what an event is.
type Kind uint8

// The kinds of event.
const (
	Display Kind = iota
	Update
	Result
	Clear
	ClearLater
	WantsInput
	Done
)

// Event is from the worker.
type Event struct {
	Kind Kind
	Data eval.Data
	// The rest is for Done. Completed counts the statements that finished.
	Completed int
	Failure   *eval.Failure
	Dir       string
}

// Mark is in every name that is generated for a cell, and in none that anyone types.
const Mark = adapter.CellMark

// UnitPrefix begins the import path of each compiled cell.
const UnitPrefix = "notebook/"

var (
	generatedVariable = regexp.MustCompile(`\(\*V` + Mark + `\d+` + Mark + `([\pL\pN_]+)\)`)
	generatedName     = regexp.MustCompile(`(` + Mark + `unit\d+\.|\b` + UnitPrefix + `\d+\.|"` + UnitPrefix + `\d+"\.)|\b[VFMTC]` + Mark + `(\d+` + Mark + `)?|` + Mark + `\d+` + Mark + `|go\.shape\.`)
	cellFile          = regexp.MustCompile(`[^\s(]*/(In\[\d+\])`)
)

// Clean puts the user's names back into a message of the compiler or the runtime.
func Clean(message string) string {
	message = generatedVariable.ReplaceAllString(message, "$1")
	return cellFile.ReplaceAllString(generatedName.ReplaceAllString(message, ""), "$1")
}

// Interrupted is the failure of a cell that was interrupted.
func Interrupted(detail string) *eval.Failure {
	message := "the cell was interrupted; the variables are kept" + detail
	return &eval.Failure{Name: "Interrupted", Message: message, Trace: []string{message}}
}

// Notice is a text that a later update replaces. Like a progress bar, it is not saved.
func Notice(id, text string) eval.Data {
	quoted, _ := json.Marshal(text) // a string always can be
	return eval.Data{ID: id, Content: map[string]json.RawMessage{"text/plain": quoted}, Metadata: map[string]json.RawMessage{"crab/progress": []byte("{}")}}
}
