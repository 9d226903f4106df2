package backend

// Compiling takes longer than most of a pack's searches. So like scripts begin on code
// that they share, and one gets its own, which is quicker, only once its search has earned that.

import (
	"sync"
	"sync/atomic"

	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/front"
	"github.com/fewest/fewest/internal/rules/script"
)

// A member expands this many states on its family's code.
const mostOnSharedCode = 1 << 15

// A Member is a script's part in the program of a family.
type Member struct {
	*Program
	place    int
	own      func() *Program
	expanded atomic.Int64
}

// CompileFamily compiles scripts that are each like the first. It returns nil if any of that would need the interpreter.
func CompileFamily(family []*script.Script) (members []*Member) {
	shared := compileSafely(family[0], front.NewForFamily(family))
	if shared == nil || len(shared.Gaps) > 0 {
		return nil
	}
	shared.Use(Native)
	for _, r := range shared.roles {
		if r != nil {
			r.decided.Store(true) // against columns
		}
	}
	for place, s := range family {
		members = append(members, &Member{Program: shared, place: place, own: sync.OnceValue(func() *Program { return compileSafely(s, front.New(s)) })})
	}
	return members
}

// compileSafely returns nil for a fault in the compiler, where there is other code to run.
func compileSafely(s *script.Script, compiler *front.Compiler) (p *Program) {
	defer func() { _ = recover() }()
	return compile(s, compiler)
}

// NewEvaluator is that of a Program.
func (m *Member) NewEvaluator(fallback *eval.Interpreter) eval.Evaluator {
	shared := m.Program.NewEvaluator(fallback).(*evaluator)
	for role := range shared {
		shared[role].member = int64(m.place)
	}
	return &memberEvaluator{Evaluator: shared, member: m, fallback: fallback}
}

type memberEvaluator struct {
	eval.Evaluator
	member   *Member // nil once it has left the shared code
	fallback *eval.Interpreter
}

func (e *memberEvaluator) Moves(dst eval.Steps, keys []uint64) {
	if m := e.member; m != nil && m.expanded.Add(int64(len(keys)/m.script.Layout.Width)) > mostOnSharedCode {
		if e.member = nil; m.own() != nil && len(m.own().Gaps) == 0 {
			e.Evaluator = m.own().NewEvaluator(e.fallback)
		}
	}
	e.Evaluator.Moves(dst, keys)
}
