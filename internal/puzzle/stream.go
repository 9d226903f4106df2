package puzzle

import (
	"bufio"
	"context"
	"errors"
	"strings"

	"github.com/fewest/fewest/internal/base/charset"
)

// ErrNoMoreQueries is the end of a QueryReader.
var ErrNoMoreQueries = errors.New("there are no more queries")

// A QueryReader reads queries as their lines come.
type QueryReader struct {
	syntax Syntax
	base   Query
	place  *Place
	lines  chan string
	err    error // set before lines is closed
}

// QueryReader is Queries for a file that is still being written. It refuses a base that no line could mend.
func (s *Spec) QueryReader(name string, base Query, loaded Puzzle) (*QueryReader, error) {
	if base.From != nil || len(base.To)+len(base.Avoid) > 0 {
		if _, err := loaded.Pose(base); err != nil && !errors.Is(err, ErrNoStart) && !errors.Is(err, ErrNoTarget) {
			return nil, err
		}
	}
	enc, err := s.Encoding()
	if err != nil {
		return nil, err
	}
	file, err := s.Stream(name)
	if err != nil {
		return nil, CannotRead(name, err)
	}
	r := &QueryReader{syntax: loaded.Syntax(), base: base, place: &Place{Source: FileLabel(name)}, lines: make(chan string, 64)}
	go func() { // so that Next can stop waiting
		defer close(r.lines)
		defer file.Close()
		lines := bufio.NewScanner(charset.NewPromptReader(file, enc))
		for lines.Buffer(nil, largestFile); lines.Scan(); {
			for line := range strings.SplitSeq(strings.TrimRight(lines.Text(), "\r"), "\r") {
				r.lines <- line
			}
		}
		if lines.Err() != nil {
			r.err = CannotRead(name, lines.Err())
		}
	}()
	return r, nil
}

// Next returns the next line's query, or why that line is bad.
func (r *QueryReader) Next(ctx context.Context) (Query, error) {
	select {
	case <-ctx.Done():
		return Query{}, context.Cause(ctx)
	case line, more := <-r.lines:
		if !more {
			return Query{}, ErrNoMoreQueries
		}
		r.place = &Place{Source: r.place.Source, Line: r.place.Line + 1}
		clean, err := charset.Clean([]byte(line))
		if err != nil {
			return Query{}, r.place.Blame(err)
		}
		return r.syntax.query(string(clean), r.base, r.place)
	}
}

// Err says, after ErrNoMoreQueries, why the file could not be read to its end.
func (r *QueryReader) Err() error { return r.err }
