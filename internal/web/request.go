package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules"
	"github.com/fewest/fewest/internal/search/control"
)

// A request is a puzzle, as the command's arguments would give it, and what to ask of it.
type request struct {
	Puzzle   string            `json:"puzzle"`
	Settings map[string]values `json:"settings"`
	Source   string            `json:"source"` // the text of the rule file, the graph file or the judge's case
	At       *string           `json:"at"`     // a state to begin at instead, exactly as answers spell it
	Strategy control.Strategy  `json:"strategy"`
	Count    bool              `json:"count"`
	All      bool              `json:"all"`
	Shortest uint16            `json:"shortest"`
	Labels   map[string]string `json:"labels"` // what messages are to call the settings
	Live     bool              `json:"live"`   // events may come before the answer

	Move   string   `json:"move"`   // for why
	Each   string   `json:"each"`   // for pack
	Pack   string   `json:"pack"`   // the text that each calls @pack
	Expect []string `json:"expect"` // for generate, like the next two
	Seed   uint64   `json:"seed"`
	Limit  uint8    `json:"limit"`
}

// values are those of one flag. Each element of an array is one use of it.
type values []string

func (v *values) UnmarshalJSON(data []byte) error {
	each := []json.RawMessage{data}
	if data[0] == '[' {
		each = nil
		if err := json.Unmarshal(data, &each); err != nil {
			return err
		}
	}
	for _, raw := range each {
		value := string(raw)
		if raw[0] == '{' || raw[0] == 'n' || raw[0] == '"' && json.Unmarshal(raw, &value) != nil {
			return errors.New("a setting is text, a number, true, false, or an array of those")
		}
		*v = append(*v, value)
	}
	return nil
}

func parseRequest(body []byte) (*request, error) {
	var r request
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&r)
	if err == nil && len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0 {
		err = errors.New("more follows the object")
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%s cannot be of type %s", cmp.Or(wrong.Field, "it"), wrong.Value)
	}
	if err != nil {
		return nil, fmt.Errorf(`the body must be a JSON object such as {"puzzle":"lock","settings":{"to":"0202"}}: %s`, strings.TrimPrefix(err.Error(), "json: "))
	}
	return &r, nil
}

// graphFile is what messages call the source of a graph.
const graphFile = "source"

var errNoFiles = errors.New("a request cannot name a file; put its text in the request instead")

func (r *request) spec(with *means, sweep bool) (*puzzle.Spec, error) {
	spec := &puzzle.Spec{
		Name: r.Puzzle, Settings: map[string][]string{}, Notify: with.notify, Derived: with.findings(), Memory: with.Loaded,
		Open: func(string) (io.ReadCloser, error) { return nil, errNoFiles },
	}
	for name, given := range r.Settings {
		if len(given) > 0 {
			spec.Settings[name] = given
		}
	}
	err := catalog.Check(spec)
	if err == nil && sweep {
		err = answer.CheckSweep(spec)
	}
	switch {
	case r.Puzzle == "":
		err = errors.New(`the request has no "puzzle", such as "lock" or "jugs.star"`)
	case err != nil:
	case spec.Settings["encoding"] != nil:
		err = errors.New("a request is JSON, and so UTF-8; it takes no encoding")
	case rules.IsFile(r.Puzzle) && r.Source == "":
		err = errors.New("the rule file is empty: its source has no text")
	case rules.IsFile(r.Puzzle):
		spec.Files = map[string][]byte{r.Puzzle: []byte(r.Source)}
	case r.Source != "" && r.Puzzle == "graph":
		spec.File, spec.Files = graphFile, map[string][]byte{graphFile: []byte(r.Source)}
	case r.Puzzle == "graph" && spec.Settings["edges"] == nil:
		err = option.Errorf("no graph: give one with {edges} 'a,b b,c', or the text of a graph file as its source")
	case r.Source != "":
		err = fmt.Errorf(`"source" is for a rule file or a graph, not %s`, r.Puzzle)
	}
	return spec, err
}

func (r *request) load(with *means, sweep bool) (puzzle.Puzzle, puzzle.Query, error) {
	spec, err := r.spec(with, sweep)
	if err != nil {
		return nil, puzzle.Query{}, err
	}
	loaded, q, err := catalog.Load(spec)
	if r.At != nil {
		q.From = &puzzle.Item{Text: *r.At, Place: &puzzle.Place{Source: "at"}}
	}
	return loaded, q, err
}
