package script

// A file may do much as it loads, such as a search of its map from each key. A function with
// loops that is called again and again, and takes long each time, is offered to the compiler.
// If its first call is already very long, the file is begun again, and that call is offered too.

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

const (
	// LongCall is how many steps a call must take to be worth compiling.
	LongCall = 40_000
	// The first compiling takes about as long as this many steps.
	firstCompiling = 100_000
	// A file is begun again only if the long call is this share of all its steps.
	repeatedShare = 3
)

// A HotCall is one that the file is making as it loads.
type HotCall struct {
	*Script // so far
	Fn      *starlark.Function
	Args    starlark.Tuple // one for each parameter
	Earlier starlark.Tuple // those of its last call, or nil
	Steps   uint64         // that its last interpreted call took, at most; or a guess
	Callers []*starlark.Function
}

// A Shortcut returns what a call would, if it is sure of that and that the call changes nothing, or else nil.
// It also says whether the function's next call should be offered.
type Shortcut func(HotCall) (result starlark.Value, again bool)

// A heat is what is known of the calls of one function.
type heat struct {
	fn          *starlark.Function
	first, last uint64         // the steps that had been taken when those calls began
	args        starlark.Tuple // of the last
	took        uint64         // by the call that made it hot, or 0
	cooled      bool
}

// shortcuts is the part of a thread that loads a file with a Shortcut.
type shortcuts struct {
	shortcut Shortcut
	heats    map[syntax.Position]*heat
	result   starlark.Value

	long      map[syntax.Position]bool // the functions whose first calls were broken off
	brokenOff bool
	nextLook  uint64 // the step at which to look for one
}

// offer begins a function that has a while loop, or one loop in another, with "if $offer(params): return $result()".
func (r *rewriter) offer(def *syntax.DefStmt) {
	if !hasLongLoop(def) {
		return
	}
	call := func(guard string, args []syntax.Expr) syntax.Expr {
		return &syntax.CallExpr{Fn: r.name(guard, def.Def), Lparen: def.Def, Args: args, Rparen: def.Def}
	}
	var params []syntax.Expr
	for _, param := range def.Params {
		if optional, ok := param.(*syntax.BinaryExpr); ok {
			param = optional.X
		}
		name, ok := param.(*syntax.Ident)
		if !ok {
			return
		}
		params = append(params, &syntax.Ident{NamePos: def.Def, Name: name.Name})
	}
	own, leave := def.Body, &syntax.ReturnStmt{Return: def.Def, Result: call("result", nil)}
	def.Body = append([]syntax.Stmt{&syntax.IfStmt{If: def.Def, Cond: call("offer", params), True: []syntax.Stmt{leave}}}, own...)
	r.undo = append(r.undo, func() {
		def.Body = own
		if fn, ok := def.Function.(*resolve.Function); ok {
			fn.Body = own
		}
	})
}

func hasLongLoop(def *syntax.DefStmt) bool {
	for range within[*syntax.WhileStmt](def) {
		return true
	}
	for outer := range within[*syntax.ForStmt](def) {
		for inner := range within[*syntax.ForStmt](outer) {
			if inner != outer {
				return true
			}
		}
	}
	return false
}

func runShortcut(t *starlark.Thread, guard *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	if guard.Name() == "result" {
		return threadOf(t).result, nil
	}
	return starlark.Bool(threadOf(t).offer(args)), nil
}

// breaksOff reports whether a first call is under way that should have been offered.
func (t *thread) breaksOff() bool {
	if t.shortcut == nil || t.Steps < t.nextLook {
		return false
	}
	t.nextLook = t.Steps + LongCall/4
	for depth := t.CallStackDepth() - 1; depth >= 0; depth-- {
		fn, _ := t.DebugFrame(depth).Callable().(*starlark.Function)
		if fn == nil {
			continue
		}
		h := t.heats[fn.Position()]
		if h != nil && h.fn == fn && !t.long[fn.Position()] && h.first == h.last && t.Steps-h.first >= max(firstCompiling, t.Steps/repeatedShare) {
			t.long[fn.Position()], t.brokenOff = true, true
			return true
		}
	}
	return false
}

// offer reports whether the shortcut has the result of the call under way.
func (t *thread) offer(args starlark.Tuple) bool {
	if t.shortcut == nil {
		return false
	}
	fn := t.DebugFrame(1).Callable().(*starlark.Function)
	h := t.heats[fn.Position()]
	if h == nil || h.fn != fn {
		h = &heat{fn: fn, first: t.Steps, last: t.Steps, cooled: h != nil && h.cooled}
		if t.heats[fn.Position()] = h; t.long[fn.Position()] {
			h.took = repeatedShare * firstCompiling // a guess
		}
	}
	if h.took == 0 && t.Steps-h.last >= LongCall && t.Steps-h.first >= firstCompiling {
		h.took = t.Steps - h.last
	}
	call, again := HotCall{Script: t.script, Fn: fn, Args: args, Earlier: h.args, Steps: h.took}, false
	if h.last, h.args = t.Steps, append(starlark.Tuple{}, args...); h.took == 0 || h.cooled {
		return false
	}
	for depth := 2; depth < t.CallStackDepth(); depth++ {
		if caller, ok := t.DebugFrame(depth).Callable().(*starlark.Function); ok {
			call.Callers = append(call.Callers, caller)
		}
	}
	t.result, again = t.shortcut(call)
	if h.cooled = !again; !again && call.Earlier == nil { // only a call that was measured can cool it
		h.took, h.cooled = 0, false
	}
	t.check() // much time may have gone in no steps
	return t.result != nil
}
