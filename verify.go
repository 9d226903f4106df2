package fewest

import (
	"cmp"
	"container/heap"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/fewest/fewest/internal/search/codec"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
)

// Verify is for a caller's own tests, as fstest.TestFS is. It holds every promise of the Space and
// the goal against a plain search with a map, and returns an error that names each one that is false.
//
// It looks at the states nearest the start: Options.MaxStates of them, or else 10,000.
// Nil says nothing of the others. Run it with -race to test Concurrent fully.
func (sp Space[S]) Verify(ctx context.Context, start S, goal Goal[S], opt *Options) error {
	q, _, err := sp.ask(ctx, goal.startsWith(start), goal, &Options{MaxStates: cmp.Or(opt, new(Options)).MaxStates})
	if err = cmp.Or(goal.check(), err); err != nil {
		return err
	}
	v := &verifier[S]{query: q, numbers: map[any]int{}, targets: map[any]bool{}, faults: map[string]error{}}
	v.forward, v.backward = q.listers()
	v.same = q.equality()
	err = halt.Catch(func() {
		v.explore(int(min(cmp.Or(q.opt.MaxStates, 10_000), 1<<30)))
		for _, check := range []func(int){v.checkMoves, v.checkBackward, v.checkPacking, v.checkCanon, v.checkEstimate(v.remaining())} {
			v.each(check)
		}
		v.checkConcurrent()
	})
	var faults []error
	for _, promise := range slices.Sorted(maps.Keys(v.faults)) {
		faults = append(faults, v.faults[promise])
	}
	if err == nil && !slices.ContainsFunc(v.met, func(s S) bool { return v.targets[v.id(s)] }) {
		faults = append(faults, q.checkTargets(uint64(len(v.met))))
	}
	return errors.Join(append(faults, cmp.Or(context.Cause(ctx), q.explain(err, control.Stats{Seen: uint64(len(v.met))})))...)
}

type verifier[S any] struct {
	*query[S]
	forward, backward lister[S]
	same              func(a, b S) bool

	met     []S
	moves   [][]Move[S] // of the first of those, which are the ones looked at
	numbers map[any]int
	targets map[any]bool
	faults  map[string]error // the first of each promise
}

func (v *verifier[S]) fault(promise, format string, args ...any) {
	if v.faults[promise] == nil {
		v.faults[promise] = fmt.Errorf("fewest: "+promise+": "+format, args...)
	}
}

// id returns what a map knows a state by.
func (v *verifier[S]) id(s S) any {
	if v.Key != nil {
		return string(v.Key(nil, s))
	}
	if held := reflect.ValueOf(s); held.IsValid() && !held.Comparable() {
		halt.With(codec.NeedsKey(held.Type()))
	}
	return s
}

func (v *verifier[S]) isGoal(s S) bool {
	return v.targets[v.id(s)] || v.goal.test != nil && v.goal.test(s)
}

// alike reports whether two lists of moves reach the same classes at the same costs.
func (v *verifier[S]) alike(a, b []Move[S], class func(S) S) bool {
	set := func(moves []Move[S]) map[[2]any]bool {
		all := map[[2]any]bool{}
		for _, move := range moves {
			all[[2]any{v.id(class(move.To)), move.Cost}] = true
		}
		return all
	}
	return maps.Equal(set(a), set(b))
}

func itself[S any](s S) S { return s }

func (v *verifier[S]) each(check func(i int)) {
	i := 0
	defer blame(v.met[:len(v.moves)], &i)
	for ; i < len(v.moves); i++ {
		v.checkContext()
		check(i)
	}
}

func (v *verifier[S]) explore(most int) {
	var at S
	defer func() { haltAt(at, recover()) }()
	for _, at = range v.goal.states {
		v.targets[v.id(at)] = true
	}
	meet := func(s S) {
		at = s
		if first, known := v.numbers[v.id(s)]; !known {
			v.numbers[v.id(s)], v.met = len(v.met), append(v.met, s)
		} else if twin := v.met[first]; v.Key != nil && !reflect.DeepEqual(s, twin) &&
			(v.isGoal(s) != v.isGoal(twin) || !v.alike(v.forward.list(s), v.forward.list(twin), itself)) {
			v.fault("Key", "%v and %v have one key, but not the same moves or goal", twin, s)
		}
	}
	for _, start := range v.starts {
		meet(start)
	}
	for i := 0; i < min(len(v.met), most); i++ {
		v.checkContext()
		at = v.met[i]
		before := v.id(at)
		if v.moves = append(v.moves, v.forward.list(at)); v.id(at) != before {
			for range 64 {
				if first := v.id(at); v.id(at) != first {
					halt.With(fmt.Errorf("fewest: Key: that of %v differs from one call to the next; sort what has no order, such as a map's keys", at))
				}
			}
			halt.With(fmt.Errorf("fewest: listing the moves changed a state, which is now %v; copy a slice or a map before changing it", at))
		}
		for _, move := range v.moves[i] {
			meet(move.To)
		}
	}
}

func (v *verifier[S]) checkMoves(i int) {
	s := v.met[i]
	if first, known := v.numbers[v.id(s)]; !known || first != i {
		v.fault("Key", "%v is no longer the state that it was; it may share a slice or a map with a later one", s)
	}
	if !slices.EqualFunc(v.forward.list(s), v.moves[i], func(a, b Move[S]) bool { return a.Cost == b.Cost && v.same(a.To, b.To) }) {
		v.fault("the moves", "those from %v differ from one call to the next; is a map ranged over, or a pointer made with no Key?", s)
	}
	if at := slices.IndexFunc(v.moves[i], func(move Move[S]) bool { return move.Cost < 0 }); at >= 0 {
		v.fault("Cost", "the move from %v to %v has %s", s, v.moves[i][at].To, faultOf(v.moves[i][at].Cost))
	}
	if v.Next != nil && v.Moves != nil {
		if v.checkUnitCosts(s) != nil || !v.alike(lister[S]{moves: v.Moves, unit: true}.list(s), v.moves[i], itself) {
			v.fault("Moves", "from %v it does not list what Next does, each with a Cost of 0 or 1", s)
		}
	}
}

func (v *verifier[S]) checkBackward(i int) {
	if !v.backward.given() {
		return
	}
	s, promise := v.met[i], "Prev"
	if v.Reversible {
		promise = "Reversible"
	}
	for _, move := range v.moves[i] {
		if !v.same(s, move.To) && !leadsTo(v.backward.list(move.To), s, move.Cost, v.same) {
			v.fault(promise, "the move from %v to %v, of cost %d, has no backward move", s, move.To, move.Cost)
		}
	}
	for _, back := range v.backward.list(s) {
		// A state that no move has reached may be no state at all.
		if from, known := v.numbers[v.id(back.To)]; known && from != i && from < len(v.moves) && !leadsTo(v.moves[from], s, back.Cost, v.same) {
			v.fault(promise, "the backward move from %v to %v, of cost %d, has no forward move", s, back.To, back.Cost)
		}
	}
}

func (v *verifier[S]) checkPacking(i int) {
	if s := v.met[i]; v.FromKey != nil {
		if back := v.FromKey(v.Key(nil, s)); !v.same(back, s) || v.isGoal(back) != v.isGoal(s) || !v.alike(v.forward.list(back), v.moves[i], itself) {
			v.fault("FromKey", "the key of %v comes back as %v", s, back)
		}
	}
	if s := v.canon(v.met[i]); v.Pack != nil {
		if number := v.Pack(s); v.Size > 0 && number >= v.Size {
			v.fault("Size", "Pack(%v) is %d, which is not below %d", s, number, v.Size)
		} else if back := v.Unpack(number); !v.same(back, s) {
			v.fault("Unpack", "Unpack(Pack(%v)) is %v", s, back)
		}
	}
}

func (v *verifier[S]) checkCanon(i int) {
	if v.Canon == nil {
		return
	}
	switch s, class := v.met[i], v.Canon(v.met[i]); {
	case v.numbers[v.id(s)] != i:
		v.fault("Canon", "it changed the state that it was given, which is now %v", s)
	case !v.same(v.Canon(class), class):
		v.fault("Canon", "%v stands for %v, but not for itself", class, s)
	case !v.alike(v.moves[i], v.forward.list(class), v.Canon):
		v.fault("Canon", "%v stands for %v, but their moves are not alike", class, s)
	case v.goal.test != nil && (v.isGoal(s) != v.isGoal(class) || v.goal.estimate != nil && v.goal.estimate(s) != v.goal.estimate(class)):
		v.fault("Canon", "%v stands for %v, but the goal does not treat them alike", class, s)
	}
}

func (v *verifier[S]) checkEstimate(remaining map[int]int64) func(int) {
	return func(i int) {
		if cost, winnable := remaining[i]; winnable && v.goal.estimate(v.met[i]) > cost {
			v.fault("the estimate", "at %v it is %d, but a goal can be reached for %d", v.met[i], v.goal.estimate(v.met[i]), cost)
		}
	}
}

// remaining is Dijkstra's search back from the goals, over the moves that were listed.
func (v *verifier[S]) remaining() map[int]int64 {
	if v.goal.estimate == nil {
		return nil
	}
	into, costs, open := make([][]Move[int], len(v.met)), map[int]int64{}, new(cheapestFirst)
	v.each(func(from int) {
		if v.isGoal(v.met[from]) {
			heap.Push(open, Move[int]{To: from})
		}
		for _, move := range v.moves[from] {
			if to, known := v.numbers[v.id(move.To)]; known {
				into[to] = append(into[to], Move[int]{To: from, Cost: max(move.Cost, 0)})
			}
		}
	})
	for open.Len() > 0 {
		next := heap.Pop(open).(Move[int])
		if _, done := costs[next.To]; !done {
			costs[next.To] = next.Cost
			for _, back := range into[next.To] {
				heap.Push(open, Move[int]{To: back.To, Cost: kernel.PathCost{Cost: uint64(next.Cost)}.Then(back.Cost).Bound()})
			}
		}
	}
	return costs
}

type cheapestFirst []Move[int]

func (h cheapestFirst) Len() int           { return len(h) }
func (h cheapestFirst) Less(i, j int) bool { return h[i].Cost < h[j].Cost }
func (h cheapestFirst) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *cheapestFirst) Push(move any)     { *h = append(*h, move.(Move[int])) }

func (h *cheapestFirst) Pop() (last any) {
	last, *h = (*h)[len(*h)-1], (*h)[:len(*h)-1]
	return last
}

// checkConcurrent makes the checks again on several goroutines at once, if they have passed on one.
func (v *verifier[S]) checkConcurrent() {
	if !v.Concurrent || len(v.faults) > 0 {
		return
	}
	copies, remaining := make([]verifier[S], 2), v.remaining()
	halt.Share(len(copies), len(copies), func(_, part int) bool {
		c := &copies[part]
		*c = *v
		c.faults, c.same = map[string]error{}, v.equality()
		for _, check := range []func(int){c.checkMoves, c.checkBackward, c.checkPacking, c.checkCanon, c.checkEstimate(remaining), func(i int) { c.isGoal(c.met[i]) }} {
			c.each(check)
		}
		return true
	})
	if len(copies[0].faults)+len(copies[1].faults) > 0 {
		v.fault("Concurrent", "the functions give other answers on several goroutines at once")
	}
}
