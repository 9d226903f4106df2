// Package draw turns a map of a state space into SVG or DOT. Users' text stays text in each.
package draw

import (
	"path/filepath"
	"strings"

	"github.com/fewest/fewest/internal/answer"
)

// A Form is how much a drawing shows.
type Form string

// The forms.
const (
	ByState Form = "states"
	ByLayer Form = "layers"
	BySteps Form = "solution"
)

// A Format is a kind of file.
type Format struct {
	// Scope is how much of a space is worth mapping for it.
	Scope answer.Scope
	// Draw shows all that a map has, and DrawSolution only its path.
	Draw, DrawSolution func(*answer.Map) (string, Form)
}

// This many states are quick to count, and a space that has more may have no end.
const usualStates = 2_000_000

// DOT has room for more, since its reader has tools to explore it with.
var formats = map[string]Format{
	".svg": {answer.Scope{Nodes: 200, Edges: 1000, States: usualStates}, SVG, solutionSVG},
	".dot": {answer.Scope{Nodes: 1000, Edges: 5000, States: usualStates}, DOT, solutionDOT},
}

// FormatOf returns the format that a file's name asks for.
func FormatOf(name string) (Format, bool) {
	format, ok := formats[strings.ToLower(filepath.Ext(name))]
	return format, ok
}

// SVG draws every state where that would be readable, and otherwise a summary by layer.
func SVG(m *answer.Map) (string, Form) {
	for _, pictures := range []bool{true, false} {
		if l := arrange(m, pictures); l != nil {
			return l.svg(), ByState
		}
	}
	return summarySVG(m), ByLayer
}

// The inks are from Okabe and Ito's palette, which colour-blind readers can tell apart, and the fills are their tints.
const (
	ink         = "#222222"
	faintInk    = "#666666"
	moveInk     = "#8c8c8c"
	backInk     = "#bdbdbd"
	pathInk     = "#0072b2"
	pathFill    = "#e3f1fa"
	goalInk     = "#009e73"
	goalFill    = "#c9efe3"
	avoidedInk  = "#d55e00"
	avoidedFill = "#fbe3d2"
	lostInk     = "#e69f00"
	lostFill    = "#fdf5e1"
	barFill     = "#c8cdd2"
)
