package front

import (
	_ "embed"
	"strings"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/fewest/fewest/internal/rules/prog"
)

//go:embed prelude.star
var preludeSource string

// preludeFunctions are each parsed when they are first needed, since a file needs few.
var preludeFunctions = sync.OnceValue(func() map[string]func() *closure {
	functions := map[string]func() *closure{}
	isPredeclared := func(name string) bool { return strings.HasPrefix(name, "_") || functions[name] != nil }
	for _, text := range strings.Split(preludeSource, "\ndef ")[1:] {
		name, _, _ := strings.Cut(text, "(")
		functions[name] = sync.OnceValue(func() *closure {
			file, err := (&syntax.FileOptions{Set: true, While: true, Recursion: true}).Parse("prelude.star", "def "+text, 0)
			if err == nil {
				err = resolve.File(file, isPredeclared, starlark.Universe.Has)
			}
			if err != nil {
				panic(err)
			}
			return &closure{Function: file.Stmts[0].(*syntax.DefStmt).Function.(*resolve.Function), inPrelude: true}
		})
	}
	return functions
})

func preludeFunction(name string) *closure {
	if parse := preludeFunctions()[name]; parse != nil {
		return parse()
	}
	return nil
}

// prelude calls one of its functions.
func (c *compiler) prelude(name string, args ...value) value {
	return c.inline(preludeFunction(name), arguments{positional: args})
}

// intrinsic compiles one of the prelude's primitives. They are described at its top.
func (c *compiler) intrinsic(name string, args []value) value {
	text := func(i int) string {
		known, _ := c.known(args[i])
		return string(known.(starlark.String))
	}
	switch name {
	case "_any_order":
		return args[0]
	case "_gap":
		panic(gap(text(0)))
	case "_is_text":
		l, ok := args[0].(list)
		return c.truthOf(ok && l.flavour == asText)
	case "_is_short":
		items, ok := args[0].(list)
		if ok = ok && items.virtual != nil; ok {
			plain, isPlain := c.items(items)
			ok = isPlain && (len(plain) <= mostPicked || c.flat && len(plain) <= 2*mostPicked)
		}
		return c.truthOf(ok)
	case "_key":
		return c.key(args[0])
	case "_select":
		return c.choice(c.truth(args[0]), args[1], args[2])
	case "_copy":
		return c.copyOf(c.here(), asList, args[0], unchanged)
	case "_row":
		return c.indexable(args[0])
	case "_in_memory":
		if l := args[0].(list); l.virtual != nil {
			panic(l.virtual.materialise())
		}
	case "_idle":
		c.checkIdle(args[0].(list))
	case "_push":
		c.push(args[0].(list), args[1])
	case "_truncate":
		c.truncate(args[0].(list), c.whole(args[1]))
	case "_get":
		return c.item(args[0], c.whole(args[1]))
	case "_put":
		c.setItem(args[0].(list), c.whole(args[1]), args[2])
	case "_as_tuple":
		return c.asTupleValue(args[0].(list))
	case "_as_text":
		return c.asTextValue(args[0].(list))
	case "_letters":
		return c.letters(args[0])
	case "_new_dict":
		return c.newDict()
	case "_index":
		if d, ok := args[0].(dict); ok {
			return d.index
		}
	case "_keys", "_values":
		return c.partOfDict(args[0], name == "_keys")
	default:
		return c.setIntrinsic(name, args, text)
	}
	return c.none
}

func (c *compiler) setIntrinsic(name string, args []value, text func(int) string) value {
	if name == "_new_set" {
		return c.newSet(c.here())
	}
	s, isBits := args[0].(bitSet)
	switch name {
	case "_is_bits":
		return c.truthOf(isBits)
	case "_include":
		c.include(s, args[1], text(2) == "in")
	case "_combine":
		return c.truthOf(isBits && c.combine(text(2), s, args[1]))
	case "_least":
		if isBits && s.class.root().item.kind == ofInteger {
			return c.least(s)
		}
	case "_is_subset":
		if holds, ok := c.isSubset(args[0], args[1]); ok {
			return boolean{holds}
		}
	}
	return c.none
}

func (c *compiler) asTupleValue(l list) value {
	if items, ok := c.items(l); ok {
		return c.weighed(items)
	}
	l.flavour = asTuple
	return l
}

// asTextValue makes a string of a new list of letters: a constant if that can be tabulated.
func (c *compiler) asTextValue(l list) value {
	if items, ok := c.items(l); ok {
		if v, ok := c.tabulateUpTo(mostMixed, "text", func(x []starlark.Value) (starlark.Value, error) {
			var text starlark.String
			for _, letter := range x {
				text += letter.(starlark.String)
			}
			return text, nil
		}, items); ok {
			return v
		}
	}
	if l.virtual != nil {
		panic(l.virtual.materialise())
	}
	l.flavour = asText
	return l
}

// letters returns a string as a row of its bytes.
func (c *compiler) letters(v value) value {
	if c.typeOf(v) != "string" {
		c.fail()
	}
	if l, ok := v.(list); ok {
		l.flavour = asTuple
		return l
	}
	row, _ := c.tabulate("letters", func(x []starlark.Value) (starlark.Value, error) { return starlark.Tuple(elementsOf(x[0])), nil }, v)
	return row
}

func (c *compiler) partOfDict(v value, keys bool) value {
	if d, ok := v.(dict); ok {
		return []list{d.values, d.keys}[prog.Bit(keys)]
	}
	name := []string{"values", "keys"}[prog.Bit(keys)]
	part, _ := c.tabulate(name, func(x []starlark.Value) (starlark.Value, error) {
		var all starlark.Tuple
		for _, entry := range x[0].(*starlark.Dict).Items() {
			all = append(all, entry[1-prog.Bit(keys)])
		}
		return all, nil
	}, v)
	return part
}
