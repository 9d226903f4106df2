// Package front compiles a rule file's functions to prog, by running them on a state that is not known.
//
// What does not depend on the state is worked out at once. Helpers are inlined, short loops
// are unrolled, and a list is kept in registers for as long as its use allows. What can only be
// seen later, such as that a list must be in memory or what it may hold, is learnt and the
// pass is made again, until a pass learns nothing.
//
// The code never reports an error. Wherever Starlark might fail, or a number might pass 64 bits,
// or the compiler has a gap, it asks for the interpreter on that one state.
package front

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/rules/state"
)

const (
	// Compiling is given up after this much work, in nodes of the syntax tree: a second or so.
	mostWork, mostFlatWork       = 3_000_000, 600_000
	casesToANode, changesToANode = 2, 8
	mostPasses                   = 200
	// Up to this many moves are compiled one by one. More are looped over, with their arguments in tables.
	mostUnrolledMoves = 8
)

// A Compiler compiles one file, on one goroutine at a time.
type Compiler struct {
	*script.Script
	folder      script.Folder
	pools       *pools
	places      []place
	domains     map[*state.Domain]*pool
	costs       []*prog.Table                  // of each move, where it does not pay and where it does
	definitions map[[2]int32]*resolve.Function // by line and column
	watched     map[any][]starlark.Value       // while the file is loading
	shuffles    []Shuffle
	onWork      func(nodes int) // not nil in a symbolic compiler

	family  []*script.Script       // nil for a file on its own
	varying map[string]*tabulation // its globals; nil for one that does not vary
}

// New returns a compiler.
func New(s *script.Script) *Compiler {
	c := &Compiler{
		Script: s, folder: s.NewFolder(), pools: newPools(), places: placesOf(s.Layout),
		domains: map[*state.Domain]*pool{}, definitions: map[[2]int32]*resolve.Function{},
	}
	syntax.Walk(s.Tree, func(node syntax.Node) bool {
		var fn any
		switch node := node.(type) {
		case *syntax.DefStmt:
			fn = node.Function
		case *syntax.LambdaExpr:
			fn = node.Function
		}
		if fn, ok := fn.(*resolve.Function); ok {
			c.definitions[[2]int32{fn.Pos.Line, fn.Pos.Col}] = fn
		}
		return true
	})
	return c
}

// A Gap is something that is left to the interpreter, though nothing is wrong.
type Gap struct {
	Line int
	What string
}

func (g Gap) asError() error {
	if !strings.HasPrefix(g.What, "it ") {
		g.What = "it has " + g.What
	}
	if g.Line > 0 {
		g.What += fmt.Sprintf(" (line %d)", g.Line)
	}
	return errors.New(g.What)
}

// Code is the compiled functions of a role.
type Code struct {
	// Image is nil if all is left to the interpreter.
	Image *prog.Image
	Gaps  map[*script.Call]Gap
	// Fallible says that some function might fail.
	Fallible bool
	// Unrolled is how many instructions it would take with code for each move.
	Unrolled int
}

// Compile compiles the functions of a role for the VM, or for machine code.
func (c *Compiler) Compile(role eval.Role) Code {
	calls := eval.CallsOf(c.Script, role)
	code := c.image(role, len(calls) > mostUnrolledMoves)
	if len(code.Gaps) > 0 && len(calls) > mostUnrolledMoves {
		// With its own arguments for constants, a move may need less of the compiler.
		if apart := c.image(role, false); len(apart.Gaps) < len(code.Gaps) {
			return apart
		}
	}
	return code
}

func (c *Compiler) image(role eval.Role, rolled bool) Code {
	last, why := c.passes(role, false, func(c *compiler) { c.batch(rolled) })
	if why.What == "" {
		return Code{last.finish(), last.gaps, last.fallible, last.Len() + last.rolledUp}
	}
	code := Code{Gaps: map[*script.Call]Gap{}, Fallible: true}
	for _, call := range eval.CallsOf(c.Script, role) {
		code.Gaps[call] = Gap{call.DefinedAt(), why.What}
	}
	return code
}

// Flat compiles them as code that has no loop and no memory, for columns. Otherwise it says why it cannot.
func (c *Compiler) Flat(role eval.Role) (*prog.Func, error) {
	last, why := c.passes(role, true, (*compiler).columns)
	if why.What != "" {
		return nil, why.asError()
	}
	return last.Finish(), nil
}

// A compiler is one pass.
type compiler struct {
	*Compiler
	*prog.Builder
	*facts
	scope
	role  eval.Role
	flat  bool
	dirty bool // it has learnt something that its earlier code did not know

	log     []change
	open    []*label
	cells   int
	depth   int // of the list being looked into
	none    constant
	present prog.Reg // whether the value in hand is there, or 0 if it is sure to be
	// iterables are the expressions whose value is only gone through.
	iterables map[any]bool
	uses      map[any]use // of the calls in hand, by their node

	// The state.
	key0, digits, slots []prog.Reg
	fields              []*cell
	member              prog.Reg // of the family
	keyAddress          prog.Reg
	decoded             map[constant][]prog.Reg
	inState             map[*class]bool
	unpacking           bool
	residents           []resident
	entries             map[*class][]entry
	unpacked            map[int64]prog.Reg // the words of steady classes, by address
	unstored            []word
	loaded              map[*class]bool
	keyReads            map[*class]int

	// The memory.
	regions         regions
	stateEnd        int64
	data            []int64
	laidOut         map[string]*prog.Table
	top, trail, out prog.Reg
	spent, fuel     prog.Reg
	nodes, rolledUp int
	begun           int // stretches
	arenasUsed      int64

	bindings []func() bool // whether each variable that it has read is as it was

	invocation
	gaps     map[*script.Call]Gap
	fallible bool
}

// facts are what the passes have learnt.
type facts struct {
	root  site
	units map[any]*unit
	pass  int
	calls int // compiled so far, in all passes
	work  int

	probing []*class
	// Most code keeps nothing in memory, and then a worker needs no room for it.
	needsMemory    bool
	arenas         int64 // for shared stretches
	arenaDoublings uint
	// A tuple in the state is a list that can be assigned into. Until code is seen that could tell, it is compiled as a tuple.
	pairs bool
}

// A scope is what a path that is left takes with it.
type scope struct {
	frame     *frame
	node      any
	line      int
	turn      turn
	iterating *iteration
	within    []*stretch
	copies    int // of this code, which unrolling has made
	loops     int
	nesting   int
}

func (c *Compiler) passes(role eval.Role, flat bool, write func(*compiler)) (last *compiler, why Gap) {
	learnt := &facts{units: map[any]*unit{}, pairs: c.Mixed || !slices.ContainsFunc(c.Layout.Fields, func(f state.Field) bool { return f.Has(state.Tuple) })}
	return c.resume(learnt, role, flat, write)
}

func (c *Compiler) resume(learnt *facts, role eval.Role, flat bool, write func(*compiler)) (last *compiler, why Gap) {
	builder := prog.NewBuilder(c.pools.Tables)
	for end := learnt.pass + mostPasses; learnt.pass < end; learnt.pass++ {
		last = &compiler{
			Compiler: c, Builder: builder, facts: learnt, role: role, flat: flat, gaps: map[*script.Call]Gap{},
			iterables: map[any]bool{}, uses: map[any]use{}, decoded: map[constant][]prog.Reg{}, inState: map[*class]bool{}, laidOut: map[string]*prog.Table{},
			entries: map[*class][]entry{}, unpacked: map[int64]prog.Reg{}, loaded: map[*class]bool{}, keyReads: map[*class]int{},
			scope: scope{frame: &frame{closure: &closure{}, site: &learnt.root}, copies: 1},
		}
		last.none = last.lift(starlark.None).(constant)
		if why := last.attempt(write); why != "" || !last.dirty {
			return last, Gap{last.line, why}
		}
		builder = builder.Renew()
	}
	return nil, Gap{What: "code whose types take so long to settle"}
}

// attempt makes one pass, and returns why there can be no more, if so.
func (c *compiler) attempt(write func(*compiler)) (why string) {
	defer func() {
		switch left := recover().(type) {
		case nil:
		case restart:
			left()
			c.dirty = true
		case gap:
			why = string(left)
		case abandon:
			why = string(left)
		default:
			panic(left)
		}
	}()
	write(c)
	c.endProbes()
	return ""
}

func (c *compiler) spend(work int) {
	if c.isSymbolic() {
		c.onWork(work)
	}
	if c.work += work; c.work > mostWork || c.flat && c.work > mostFlatWork {
		panic(abandon("so long a function"))
	}
}

func (c *compiler) noteGap(what string) {
	if c.flat || c.unit == nil {
		panic(abandon(what))
	}
	for _, call := range c.members {
		if _, noted := c.gaps[call]; !noted {
			c.gaps[call] = Gap{c.line, what}
		}
	}
}
