package puzzles

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
)

const mostNotices = 100

// A source lends a loaded puzzle to each question. One learns as it is asked, and so answers
// one question at a time: those that overlap get copies, loaded from the first one's files.
// A graph may be large, and changes only as it poses, so there is just one.
type source struct {
	spec   puzzle.Spec // never changes
	syntax puzzle.Syntax
	graph  puzzle.Puzzle // nil for any other kind
	idle   chan puzzle.Puzzle
	room   chan struct{} // has an item for each copy

	telling sync.Mutex
	notices []string
}

func newSource(ctx context.Context, spec puzzle.Spec) (*source, puzzle.Query, error) {
	most := 2 + runtime.GOMAXPROCS(0)
	s := &source{idle: make(chan puzzle.Puzzle, most), room: make(chan struct{}, most)}
	spec.Notify, spec.Whole = s.notify, spec.File == ""
	s.room <- struct{}{}
	loaded, query, err := load(ctx, &spec)
	if err != nil {
		return nil, query, err
	}
	s.spec, s.syntax = spec, loaded.Syntax()
	if s.spec.Files = maps.Clone(spec.Files); spec.Name == "graph" {
		s.graph = &inTurn{Puzzle: loaded}
	}
	s.idle <- loaded
	return s, query, nil
}

// load waits for the parsers and compilers, which know no context.
func load(ctx context.Context, spec *puzzle.Spec) (puzzle.Puzzle, puzzle.Query, error) {
	var (
		loaded puzzle.Puzzle
		query  puzzle.Query
		done   = make(chan error, 1)
	)
	if ctx.Err() == nil {
		go func() {
			var err error
			loaded, query, err = catalog.Load(spec)
			done <- err
		}()
	}
	select {
	case err := <-done:
		return loaded, query, err
	case <-ctx.Done():
		return nil, puzzle.Query{}, context.Cause(ctx)
	}
}

// lend calls ask with a puzzle that it may use until it returns.
func (s *source) lend(ctx context.Context, ask func(puzzle.Puzzle) error) error {
	if s.graph != nil {
		return ask(s.graph)
	}
	loaded, err := s.take(ctx)
	if err != nil {
		return err
	}
	defer func() { s.idle <- loaded }()
	return ask(loaded)
}

func (s *source) take(ctx context.Context) (loaded puzzle.Puzzle, err error) {
	select {
	case loaded = <-s.idle:
		return loaded, nil
	default:
	}
	select {
	case loaded = <-s.idle:
	case <-ctx.Done():
		err = context.Cause(ctx)
	case s.room <- struct{}{}:
		spec := s.spec
		spec.Files = maps.Clone(spec.Files)
		if loaded, _, err = load(ctx, &spec); err != nil {
			<-s.room
		}
	}
	return loaded, err
}

func (s *source) notify(notice error) {
	s.telling.Lock()
	defer s.telling.Unlock()
	if text := spell.Error(notice); len(s.notices) < mostNotices && !slices.Contains(s.notices, text) {
		s.notices = append(s.notices, text)
	}
}

// inTurn poses one query at a time.
type inTurn struct {
	puzzle.Puzzle
	turn sync.Mutex
}

func (p *inTurn) Pose(q puzzle.Query) (*puzzle.Instance, error) {
	p.turn.Lock()
	defer p.turn.Unlock()
	return p.Puzzle.Pose(q)
}
