package rules

import (
	"strings"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules/backend"
	"github.com/fewest/fewest/internal/rules/script"
)

// A Param is what its default says of a param's values.
type Param struct {
	// MayBeRows says that it is a list of strings, an empty list, or text of several lines.
	MayBeRows bool
	Rows      []string
	IsText    bool

	source *script.Source
}

// FindParam runs a file as far as a param. It returns the names of the params that it came to.
func FindParam(spec *puzzle.Spec, name string) (p Param, names []string, err error) {
	if p.source, err = script.Parse(spec.Name, spec); err != nil {
		return p, nil, err
	}
	fallback, names, err := p.source.Default(spec.Settings["set"], spec, backend.NewShortcut(), name)
	switch fallback := fallback.(type) {
	case starlark.String:
		p.IsText = true
		p.MayBeRows, p.Rows = strings.Contains(string(fallback), "\n"), strings.Split(string(fallback), "\n")
	case *starlark.List:
		for item := range fallback.Elements() {
			if row, ok := item.(starlark.String); ok {
				p.Rows = append(p.Rows, string(row))
			}
		}
		p.MayBeRows = len(p.Rows) == fallback.Len()
	}
	return p, names, err
}
