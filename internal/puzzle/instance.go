package puzzle

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"

	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/search/external"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/solve"
)

// An Instance is a query ready to be solved. It is a solve.Model.
type Instance struct {
	kernel.Problem
	Notation
	Diagnosis
	Script Script // nil unless the moves are a user's own code

	// Removed are the patterns of the moves that it does without.
	Removed Globs
	// Gauge, if not nil, makes a measure of how near a state is to a goal.
	Gauge GaugeMaker
	// Asked is the query that it was posed for.
	Asked Query
	// Drafter, if not nil, makes starts, and there are none in the problem.
	Drafter kernel.Maker[Drafter]
	// Places is how many decimal places the unit of cost has.
	Places int
	// SpaceID tells apart the spaces that one puzzle poses, in which equal keys are different states.
	SpaceID SpaceID
	// OwnStart says that the start is a state of this query's space only.
	OwnStart bool

	// BadStart, if not empty, says why play cannot begin. Of several starts, those that it cannot begin at are left out.
	BadStart string
	// Impossible, if not empty, says why no search is needed to know that there is no solution.
	Impossible string
	// Missing are the start and targets that the puzzle's graph or list lacks.
	Missing []Item
}

// NewInstance returns an instance with no diagnosis of its own.
func NewInstance(space kernel.Space, n Notation) *Instance {
	return &Instance{Problem: kernel.Problem{Space: space}, Notation: n, Diagnosis: Undiagnosed{}}
}

// A SpaceID is the few numbers that a query settles about its space, such as a board's shape.
type SpaceID [3]int

// A Notation says what keys stand for.
type Notation interface {
	// Format returns a state as it is typed.
	Format(key []uint64) string
	// Moves lists the moves that lead from a state to one of its successors, in the order declared.
	Moves(from, to []uint64) []Move
	// MoveNames lists the names of all moves, where the puzzle has such a list.
	MoveNames() []string
	// SpellMove returns a typed move as the puzzle names it, and whether it has the form of one that is not in that list.
	SpellMove(typed string) (name string, wellFormed bool)
	// Define writes all that the moves and the keys depend on, and returns a title for people.
	// Saved searches are known by what it writes, so that and the keys must never change.
	Define(rules io.Writer, dropped kernel.Assumptions) (title string)
}

// An Illustrator is a Notation that can draw a state as lines of text.
type Illustrator interface {
	Picture(ctx context.Context, key []uint64) (string, error)
}

// An Appender is a Notation that can add a state's text to bytes, sooner than Format can make it, and beside a search.
type Appender interface {
	AppendState(dst []byte, key []uint64) []byte
}

// A Drafter makes the start that comes of some choices, or nil if they give none. Pick chooses one of so many items. It may halt.
type Drafter func(pick func(of int) int) []uint64

// A Move is one way to make a step.
type Move struct {
	Name string
	Cost int64
}

// A Diagnosis says, in the puzzle's own terms, why a question has no answer.
type Diagnosis interface {
	// Explain words an error of a search, such as a rule's failure or a false promise.
	Explain(err error) error
	// Suggest may look for something to try after a search's "impossible".
	Suggest(context.Context, solve.Options) (advice error)
	// Lacks says that one of the missing states is so.
	Lacks(state string) string
}

// Undiagnosed is the Diagnosis that adds nothing.
type Undiagnosed struct{}

// Explain returns err.
func (Undiagnosed) Explain(err error) error { return err }

// Suggest suggests nothing.
func (Undiagnosed) Suggest(context.Context, solve.Options) error { return nil }

// Lacks says only that.
func (Undiagnosed) Lacks(state string) string { return "there is no state " + text.Quote(state) }

// A Script is rules that may fail, or need the interpreter.
type Script interface {
	solve.Analysable
	// Tolerant returns the problem with each move that fails left out.
	Tolerant() *kernel.Problem
	// Compiled reports whether the interpreter has been spared so far.
	Compiled() bool
	// Values returns a state's fields by name, as those of encoding/json.
	Values(key []uint64) map[string]any
	// Chooses reports whether a step's name may be that of a move and then more words.
	Chooses() bool
	// Fields lists those of a state.
	Fields() []Field
	// WhyNot says why no step from a state has a name, or "" if no move has.
	WhyNot(ctx context.Context, from []uint64, name string) string
	// WhyNotTo says why a state is no successor, or "" if no move so much as tries to get there.
	WhyNotTo(ctx context.Context, from []uint64, to string) string
}

// Pose implements solve.Model.
func (p *Instance) Pose(dropped kernel.Assumptions, _ *memory.Budget) (*kernel.Problem, error) {
	if dropped&kernel.Infallible != 0 && p.Script != nil {
		return p.Script.Tolerant().From(p.Starts), nil
	}
	return &p.Problem, nil
}

// Analyst implements solve.Analysable.
func (p *Instance) Analyst(posed *kernel.Problem) solve.Analyst {
	if p.Script == nil {
		return nil
	}
	return p.Script.Analyst(posed)
}

// Identify implements solve.Model.
func (p *Instance) Identify(dropped kernel.Assumptions) external.Identity {
	rules := sha256.New()
	title := p.Define(rules, dropped) + p.Removed.define(rules) + ", from "
	if len(p.Starts) == p.Width {
		title += p.Format(p.Starts)
	} else {
		title += phrase.Count(len(p.Starts)/p.Width, "start")
	}
	return external.Identity{Title: title, Rules: hex.EncodeToString(rules.Sum(nil))}
}

// From returns the instance with other starts.
func (p Instance) From(starts []uint64) *Instance {
	p.Starts = starts
	return &p
}

// Step returns the move that names a step: the cheapest, then the one declared first.
func Step(n Notation, from, to []uint64) (best Move) {
	for i, move := range n.Moves(from, to) {
		if i == 0 || move.Cost < best.Cost {
			best = move
		}
	}
	return best
}

// FindMissing fills in Missing.
func (p *Instance) FindMissing(q Query, has func(state string) bool) {
	for _, item := range append([]Item{*q.From}, q.To...) {
		if !has(item.Text) {
			p.Missing = append(p.Missing, item)
		}
	}
}

// A Parser appends the key of a typed state.
type Parser func(dst []uint64, state string) ([]uint64, error)

// Read fills in the start, targets and avoided states of q. Starts and Targets
// that are already set serve as the defaults.
func (p *Instance) Read(q Query, parse Parser) (err error) {
	if p.Asked = q; q.From != nil {
		if p.Starts, err = ParseAll([]Item{*q.From}, parse); err != nil {
			return err
		}
	}
	if len(q.To) > 0 {
		if p.Targets, err = ParseAll(q.To, parse); err != nil {
			return err
		}
	}
	if p.Avoid, err = ParseAll(q.Avoid, parse); err != nil {
		return err
	}
	switch {
	case len(p.Starts) == 0:
		return ErrNoStart
	case len(p.Targets) == 0 && !q.NoGoal:
		return ErrNoTarget
	}
	return nil
}

// ParseAll returns the keys of items, or an error that says where the bad one is.
func ParseAll(items []Item, parse Parser) (keys []uint64, err error) {
	keys = make([]uint64, 0, len(items))
	for i := range items {
		if keys, err = parse(keys, items[i].Text); err != nil {
			return nil, items[i].Blame(err)
		}
	}
	return keys, nil
}
