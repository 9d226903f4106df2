package web

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/draw"
)

// The replies that the command has no counterpart of.
type (
	anyReply struct {
		Notices []string `json:"notices,omitempty"`
	}
	errorReply struct {
		Error string `json:"error"`
		Line  int    `json:"line,omitempty"`
	}
	drawReply struct {
		draw.Receipt
		Caption string `json:"caption"`
		SVG     string `json:"svg"`
	}
	caseReply struct {
		Puzzle   string            `json:"puzzle"`
		Settings map[string]string `json:"settings"`
		Source   string            `json:"source"`
	}
	packReply struct {
		Status answer.Status `json:"status"`
		Levels []packRow     `json:"levels"`
	}
	packRow struct {
		Label string          `json:"label"`
		Flag  string          `json:"flag"` // with Value, the setting that gives this level
		Value string          `json:"value"`
		Audit json.RawMessage `json:"audit"`
	}
	examplesReply struct {
		Examples []example `json:"examples"`
	}
	example struct {
		Name    string `json:"name"`
		Source  string `json:"source"`
		Summary string `json:"summary"`
	}
)

func routes() []string { return append(slices.Sorted(maps.Keys(verbs)), "examples") }

func methodOf(route string) string {
	if route == "examples" {
		return http.MethodGet
	}
	return http.MethodPost
}

// Surface returns the API's methods and paths, and its own JSON shapes, for the record of what is public.
func Surface() (paths []string, shapes map[string]any) {
	for _, route := range routes() {
		paths = append(paths, methodOf(route)+" "+apiPrefix+route)
	}
	return paths, map[string]any{
		"request": request{}, "any": anyReply{}, "error": errorReply{},
		"draw": drawReply{}, "case": caseReply{}, "examples": examplesReply{},
		"pack": packReply{}, "event": event{}, "why": answer.Objection{}, "grades": answer.Grades{},
	}
}
