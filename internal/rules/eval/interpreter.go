package eval

import (
	"context"
	"iter"
	"slices"

	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
)

// An Interpreter is the Evaluator that defines the others. A function that fails
// halts it with a *kernel.Failure, unless it is Tolerant.
type Interpreter struct {
	Script   *script.Script
	Ctx      context.Context
	Tolerant bool
	// Used is told of each call that succeeds.
	Used func(*script.Call)

	in *script.Interpreter
}

// A CallError is the cause of a kernel.Failure.
type CallError struct {
	Cause *script.Error
	Call  *script.Call
}

func (e CallError) Error() string { return e.Cause.Error() }

func (e *Interpreter) interpreter() *script.Interpreter {
	if e.in == nil {
		e.in = e.Script.NewInterpreter(e.Ctx)
	}
	return e.in
}

// passed reports whether a call succeeded, and halts unless that may go on.
func (e *Interpreter) passed(c *script.Call, key []uint64, err *script.Error) bool {
	if e.heed(c, key, err); err == nil {
		e.Used(c)
	}
	return err == nil
}

// heed halts if the context has ended, or at a failure that is not tolerated.
func (e *Interpreter) heed(c *script.Call, key []uint64, err *script.Error) {
	switch {
	case e.Ctx.Err() != nil:
		halt.With(context.Cause(e.Ctx))
	case err != nil && !e.Tolerant:
		halt.With(&kernel.Failure{Key: slices.Clone(key), Cause: CallError{err, c}, InHeuristic: c == e.Script.Estimate})
	}
}

func (e *Interpreter) each(keys []uint64) iter.Seq2[int, []uint64] {
	return slices.All(slices.Collect(slices.Chunk(keys, e.Script.Layout.Width)))
}

// Moves implements Evaluator.
func (e *Interpreter) Moves(dst Steps, keys []uint64) {
	for from, key := range e.each(keys) {
		for move := range e.Script.Moves {
			e.Move(dst, move, from, key)
		}
	}
}

// Move appends the steps that one move makes from the key at a position, in the order of
// its choices and with repeats. If Tolerant, it keeps those before a try that fails.
func (e *Interpreter) Move(dst Steps, move, from int, key []uint64) {
	rule := &e.Script.Moves[move]
	for try := range e.interpreter().Tries(rule, key) {
		if e.heed(&rule.Call, key, try.Err); try.Err != nil {
			return
		} else if try.To == nil {
			continue
		}
		if dst.To = append(dst.To, try.To...); dst.Tracked {
			dst.From = append(dst.From, int32(from))
		}
		if dst.Tracked && dst.WantMoves {
			dst.Move = append(dst.Move, int32(move))
		}
		if dst.Tracked && e.Script.Weighted {
			dst.Cost = append(dst.Cost, try.Cost)
		}
	}
	e.Used(&rule.Call)
}

// Test implements Evaluator.
func (e *Interpreter) Test(dst []Verdict, role Role, keys []uint64) {
	for i, key := range e.each(keys) {
		for _, c := range CallsOf(e.Script, role) {
			if dst[i] == No {
				dst[i] = e.Holds(c, key)
			}
		}
	}
}

// Holds runs one test on one key.
func (e *Interpreter) Holds(c *script.Call, key []uint64) Verdict {
	switch holds, err := e.interpreter().Test(c, key); {
	case !e.passed(c, key, err):
		return Unsure
	case holds:
		return Yes
	}
	return No
}

// Represent implements Evaluator.
func (e *Interpreter) Represent(keys []uint64) {
	for _, key := range e.each(keys) {
		next, err := e.interpreter().Representative(key)
		e.passed(e.Script.Canonical, key, err)
		copy(key, next)
	}
}

// Estimate implements Evaluator.
func (e *Interpreter) Estimate(dst []int64, keys []uint64) []int64 {
	for _, key := range e.each(keys) {
		guess, err := e.interpreter().Guess(key)
		e.passed(e.Script.Estimate, key, err)
		dst = append(dst, guess)
	}
	return dst
}
