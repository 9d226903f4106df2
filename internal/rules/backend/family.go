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
	spare    *sync.Pool // of evaluators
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
	spare := new(sync.Pool)
	for place, s := range family {
		own := sync.OnceValue(func() *Program { return compileSafely(s, front.New(s)) })
		members = append(members, &Member{Program: shared, spare: spare, place: place, own: own})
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
	return &borrower{Member: m, fallback: fallback}
}

// A borrower runs each batch on machines that the family has to spare, until it has its own.
type borrower struct {
	*Member
	fallback *eval.Interpreter
	owned    eval.Evaluator
}

func (b *borrower) with(use func(eval.Evaluator)) {
	if b.owned != nil {
		use(b.owned)
		return
	}
	e, _ := b.spare.Get().(*evaluator)
	if e == nil {
		e = b.Program.NewEvaluator(b.fallback).(*evaluator)
	}
	for role := range e {
		e[role].member, e[role].fallback = int64(b.place), b.fallback
	}
	use(e)
	b.spare.Put(e)
}

func (b *borrower) Moves(dst eval.Steps, keys []uint64) {
	if b.owned == nil && b.expanded.Add(int64(len(keys)/b.script.Layout.Width)) > mostOnSharedCode {
		if own := b.own(); own != nil && len(own.Gaps) == 0 {
			b.owned = own.NewEvaluator(b.fallback)
		}
	}
	b.with(func(e eval.Evaluator) { e.Moves(dst, keys) })
}

func (b *borrower) Test(dst []eval.Verdict, role eval.Role, keys []uint64) {
	if b.roles[role] != nil {
		b.with(func(e eval.Evaluator) { e.Test(dst, role, keys) })
	}
}

func (b *borrower) Represent(keys []uint64) { b.with(func(e eval.Evaluator) { e.Represent(keys) }) }

func (b *borrower) Estimate(dst []int64, keys []uint64) []int64 {
	b.with(func(e eval.Evaluator) { dst = e.Estimate(dst, keys) })
	return dst
}
