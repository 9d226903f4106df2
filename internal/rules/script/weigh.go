package script

// The interpreter hashes or orders a value in one step, by recursion. A tuple that
// is doubled 60 times takes no room and would take years, and a deep one would
// overflow the stack. So a value is weighed first, by a walk that can be stopped.

import (
	"errors"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/state"
)

const (
	heaviestKey = 1_000_000
	deepestKey  = 1000
	mostLooked  = 20_000_000
)

var (
	errHeavyKey = errors.New("this hashes a tuple of more than a million items, counting a tuple each time that it is held, the most that a rule file can")
	errDeepKey  = errors.New("this hashes a tuple that is nested more than 1,000 deep, the most that a rule file can")
	errLooked   = errors.New("this compares or hashes more than 20 million items at once, counting each as often as it is held, the most that a rule file can")
)

// weighKey adds to a weight the items that hashing a value would meet, up to the limits on a key.
func weighKey(v starlark.Value, weight, depth int) (_ int, err error) {
	tuple, ok := v.(starlark.Tuple)
	switch weight += len(tuple); {
	case weight > heaviestKey:
		return weight, errHeavyKey
	case ok && depth >= deepestKey:
		return weight, errDeepKey
	}
	for i := 0; i < len(tuple) && err == nil; i++ {
		weight, err = weighKey(tuple[i], weight, depth+1)
	}
	return weight, err
}

func checkKey(v starlark.Value) error {
	_, err := weighKey(v, 0, 0)
	return err
}

// checkChoices weighs what a domain would look up among the values of a one_of.
func checkChoices(d *state.Domain, v starlark.Value) (err error) {
	if d.Kind == state.OneOf {
		return checkKey(v)
	}
	if !d.HasChoices {
		return nil
	}
	if dict, ok := v.(*starlark.Dict); ok && d.Kind == state.Dict {
		for i := 0; i < len(d.Keys) && err == nil; i++ {
			if item, found, _ := dict.Get(d.Keys[i]); found {
				err = checkChoices(d.Items[i], item)
			}
		}
	} else if items, ok := state.Items(v); ok && d.HasLength(items.Len()) {
		for i := 0; i < items.Len() && err == nil; i++ {
			err = checkChoices(d.Item(i), items.Index(i))
		}
	}
	return err
}

// look counts an item towards the comparison under way.
func (t *thread) look() error {
	if t.looked++; t.looked%manyItems != 0 {
		return nil
	}
	return t.lookAt(0)
}

// lookAt counts many.
func (t *thread) lookAt(items int) error {
	if t.looked += items; t.looked > mostLooked {
		return errLooked
	}
	return t.overdue()
}

// checkKeys weighs each item of a list or a tuple as a key, or else the first half of each.
func (t *thread) checkKeys(v starlark.Value, paired bool) error {
	items, ok := sequenceOf(v)
	for i := 0; ok && i < items.Len(); i++ {
		key := items.Index(i)
		if pair, ok := sequenceOf(key); ok && paired && pair.Len() > 0 {
			key = pair.Index(0)
		}
		weight, err := weighKey(key, 0, 0)
		if err == nil && weight > checkSteps {
			err = t.lookAt(weight)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// weigh counts all of a value that a comparison with any other could meet.
func (t *thread) weigh(v starlark.Value, depth int) error {
	err := t.look()
	if dict, ok := v.(*starlark.Dict); ok && depth > 0 {
		for _, value := range dict.Entries() {
			if err == nil {
				err = t.weigh(value, depth-1)
			}
		}
	}
	items, ok := sequenceOf(v)
	for i := 0; ok && depth > 0 && i < items.Len() && err == nil; i++ {
		err = t.weigh(items.Index(i), depth-1)
	}
	return err
}

// These built-ins and methods hash their first argument, or else the items of each.
var (
	takeKey  = strings.Fields("get pop setdefault add remove discard")
	takeKeys = strings.Fields("set dict update union intersection difference symmetric_difference issubset issuperset")
)

func takesPairs(receiver starlark.Value, name string) bool {
	_, isDict := receiver.(*starlark.Dict)
	return isDict || name == "dict"
}

// callWeighed calls a built-in, once what it will hash or compare has been weighed.
func (t *thread) callWeighed(fn *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	name := fn.Name()
	switch t.looked = 0; {
	case len(args) == 0:
		return fn.CallInternal(t.Thread, args, kwargs)
	case name == "sorted" || name == "min" || name == "max":
		return t.callOrdering(fn, args, kwargs)
	case t.state.HasTuples():
		args = t.hashableArguments(fn.Receiver(), name, args)
	}
	if err := t.checkArguments(fn.Receiver(), name, args); err != nil {
		return nil, err
	}
	if list, ok := fn.Receiver().(*starlark.List); ok && t.state.HasTuples() && (name == "index" || name == "remove") {
		return t.find(list, name, args, kwargs)
	}
	return fn.CallInternal(t.Thread, args, kwargs)
}

func (t *thread) checkArguments(receiver starlark.Value, name string, args starlark.Tuple) (err error) {
	switch receiver := receiver.(type) {
	case starlark.String:
		return nil
	case *starlark.List:
		if name == "index" || name == "remove" {
			_, err = t.search(receiver, args[0])
		}
		return err
	}
	switch {
	case name == "get":
		_, err = t.contains(receiver, args[0])
	case slices.Contains(takeKey, name):
		err = checkKey(args[0])
	case slices.Contains(takeKeys, name):
		for i := 0; i < len(args) && err == nil; i++ {
			err = t.checkKeys(args[i], takesPairs(receiver, name))
		}
	}
	return err
}

// callOrdering calls sorted, min or max, which compare their items or else what a key makes of them.
func (t *thread) callOrdering(fn *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	switch at := slices.IndexFunc(kwargs, func(pair starlark.Tuple) bool { return pair[0] == starlark.String("key") }); {
	case at >= 0:
		kwargs = slices.Clone(kwargs)
		kwargs[at] = starlark.Tuple{kwargs[at][0], t.weighedKey(kwargs[at][1])}
	case len(args) > 1 && fn.Name() == "sorted":
		args = slices.Clone(args)
		args[1] = t.weighedKey(args[1])
	case t.state.HasTuples():
		kwargs = append(slices.Clone(kwargs), starlark.Tuple{starlark.String("key"), t.weighedKey(itself)})
	default:
		for _, arg := range args {
			if err := t.weigh(arg, starlark.CompareLimit); err != nil {
				return nil, err
			}
		}
	}
	return fn.CallInternal(t.Thread, args, kwargs)
}

func (t *thread) weighedKey(key starlark.Value) starlark.Value {
	if _, ok := key.(starlark.Callable); !ok {
		return key
	}
	wrapped := t.state.HasTuples()
	looked := 0 // the key may make comparisons of its own
	return starlark.NewBuiltin("key", func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		v, err := starlark.Call(t.Thread, key, args, nil)
		if t.looked = looked; err == nil {
			err = t.weigh(v, starlark.CompareLimit)
		}
		if looked = t.looked; err == nil && wrapped {
			v = sortKey{v, t}
		}
		return v, err
	})
}
