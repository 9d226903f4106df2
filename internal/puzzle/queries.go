package puzzle

import (
	"errors"
	"fmt"
	"strings"
)

// Queries reads a file with a query a line: FROM, then optionally a tab and TO.
// What a line leaves out comes from base.
func (s *Spec) Queries(name string, base Query, syntax Syntax) ([]Query, error) {
	content, err := s.Text(name)
	if err != nil {
		return nil, err
	}
	var queries []Query
	place := &Place{Source: FileLabel(name), Line: 1}
	for line := range strings.Lines(content) {
		q, err := syntax.query(line, base, place)
		if err != nil {
			return nil, err
		}
		queries, place = append(queries, q), place.Below(1)
	}
	if strings.TrimSpace(content) == "" {
		return nil, fmt.Errorf("%s has no queries", place.Source)
	}
	return queries, nil
}

func (y Syntax) query(line string, q Query, place *Place) (Query, error) {
	if strings.TrimSpace(line) == "" {
		return Query{Blank: true}, nil
	}
	fields := strings.Split(strings.TrimRight(line, " \t\n"), "\t")
	if len(fields) == 1 && !y.Spaced && !y.IsState(fields[0]) {
		// No state holds a space or a comma, so either will do for the tab.
		fields = fields[:0]
		for _, item := range y.splitPlain(nil, line, place) {
			fields = append(fields, item.Text)
		}
	}
	if len(fields) > 2 || len(fields) == 0 {
		return q, place.Blame(errors.New("a query is FROM, then optionally a tab and TO"))
	}
	q.Place = place
	if from := y.bare(strings.TrimSpace(fields[0])); from != "" {
		q.From = &Item{from, place}
	}
	if len(fields) == 2 {
		q.To = []Item{{y.bare(strings.TrimSpace(fields[1])), place}}
	}
	return q, nil
}
