// Package halt ends a search from any depth.
//
// A search can run out of memory at any allocation and be cancelled at any
// batch. Unwinding keeps those checks out of the algorithms. It never crosses
// the public API: each entry point turns it into an error with Catch.
package halt

import "context"

type signal struct{ err error }

// With unwinds to the nearest Catch, which returns err.
func With(err error) { panic(signal{err}) }

// If is With, unless err is nil.
func If(err error) {
	if err != nil {
		With(err)
	}
}

// IfDone halts with the cause, once ctx has ended.
func IfDone(ctx context.Context) {
	if ctx.Err() != nil {
		With(context.Cause(ctx))
	}
}

// Resume goes on unwinding, if what recover caught is a halt.
func Resume(caught any) {
	if _, isHalt := caught.(signal); isHalt {
		panic(caught)
	}
}

// Catch runs f and returns the error that f halted with, if any.
// Every other panic passes through.
func Catch(f func()) (err error) {
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case signal:
			err = caught.err
		default:
			panic(caught)
		}
	}()
	f()
	return nil
}
