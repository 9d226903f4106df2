package answer

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/fewest/fewest/internal/puzzle"
)

// poseOneOfMany is Pose, with the checks of Solve.
func (s Settings) poseOneOfMany(loaded puzzle.Puzzle, q puzzle.Query) (*puzzle.Instance, error) {
	p, err := loaded.Pose(q)
	if errors.Is(err, puzzle.ErrNoStart) || errors.Is(err, puzzle.ErrNoTarget) {
		return nil, q.Place.Blame(fmt.Errorf("%w, or on this line as FROM, a tab and TO", err))
	} else if err != nil {
		return nil, err
	}
	return p, s.check(p)
}

// SolveEach answers many queries in order, once it has found no bad input in any. A blank one gets nil for both.
// Those that share a start or a target are answered together, where one search for them is likely to pay.
func SolveEach(ctx context.Context, loaded puzzle.Puzzle, queries []puzzle.Query, s Settings, use func(*puzzle.Instance, *Solution) error) error {
	b := &batch{sharer: sharer{Settings: s}, loaded: loaded, queries: queries, use: use, early: map[int]*Solution{}}
	groups, ends := map[end]*group{}, make([][2]*group, len(queries))
	for i, q := range queries {
		if q.Blank {
			continue
		}
		p, err := s.poseOneOfMany(loaded, q)
		if err != nil {
			return err
		}
		b.asked++
		for side, e := range b.sharedEnds(p) {
			if groups[e] == nil {
				groups[e] = &group{}
			}
			ends[i][side], groups[e].members = groups[e], append(groups[e].members, i)
			groups[e].count++
		}
	}
	for b.next < len(queries) {
		if err := b.answerNext(ctx, ends); err != nil {
			return err
		}
	}
	return nil
}

// A batch is queries that are answered a group at a time, and given out in their own order.
type batch struct {
	sharer
	loaded  puzzle.Puzzle
	queries []puzzle.Query
	use     func(*puzzle.Instance, *Solution) error
	next    int               // the first that has not been given out
	early   map[int]*Solution // those that wait for their turn
}

// answerNext gives out one answer, and if that opens a table, finds all that the table is for.
func (b *batch) answerNext(ctx context.Context, ends [][2]*group) error {
	if b.queries[b.next].Blank {
		b.next++
		return b.use(nil, nil)
	}
	p, err := b.loaded.Pose(b.queries[b.next])
	if solution := b.early[b.next]; err == nil && solution != nil {
		return b.give(b.next, p, solution)
	} else if err != nil {
		return err
	}
	defer b.freeTables()
	members, g := []int{b.next}, b.open(ctx, p, ends[b.next])
	if g != nil {
		members = g.members
	}
	for first, i := b.next, 0; i < len(members); i++ {
		query := members[i]
		if query < b.next || b.early[query] != nil {
			continue
		}
		if query != first {
			if p, err = b.loaded.Pose(b.queries[query]); err != nil {
				return err
			}
		}
		for _, left := range ends[query] {
			if left != nil {
				left.count--
			}
		}
		solution, err := b.solve(ctx, p, g)
		if err == nil {
			err = b.give(query, p, solution)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *batch) give(query int, p *puzzle.Instance, solution *Solution) error {
	if query > b.next {
		solution.instance, solution.found.Path, b.early[query] = nil, nil, solution
		return nil
	}
	delete(b.early, query)
	b.next++
	return b.use(p, solution)
}

// A stream forgets the ends that it has met once there are this many.
const mostEnds = 1 << 14

// A Stream answers queries as they come. It keeps tables for the starts and targets that have often been asked about.
type Stream struct {
	sharer
	loaded puzzle.Puzzle
	groups map[end]*group
}

// NewStream returns a stream of queries on a puzzle.
func NewStream(loaded puzzle.Puzzle, s Settings) *Stream {
	return &Stream{sharer{Settings: s}, loaded, map[end]*group{}}
}

// Solve answers one query. An error means bad input, and later queries may still be asked.
func (s *Stream) Solve(ctx context.Context, q puzzle.Query) (*puzzle.Instance, *Solution, error) {
	p, err := s.poseOneOfMany(s.loaded, q)
	if err != nil {
		return nil, nil, err
	}
	if s.asked++; len(s.groups) >= mostEnds {
		maps.DeleteFunc(s.groups, func(_ end, g *group) bool { return g.table == nil })
	}
	var ends [2]*group
	for side, e := range s.sharedEnds(p) {
		if s.groups[e] == nil {
			s.groups[e] = &group{}
		}
		ends[side] = s.groups[e]
		ends[side].count++
	}
	solution, err := s.solve(ctx, p, s.open(ctx, p, ends))
	return p, solution, err
}

// A Refusal says why there is no answer, as for a bad query in a stream.
type Refusal struct {
	Status Status `json:"status"`
	Reason string `json:"reason"`
}
