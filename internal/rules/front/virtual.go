package front

import (
	"slices"

	"github.com/fewest/fewest/internal/rules/prog"
)

// A virtual is a list that is never made: the compiler keeps track of its items.
type virtual struct {
	items   *cell
	sites   []*site
	changes int
	// A snapshot stands for whichever of some lists a path chose. It holds until it or they are changed.
	sources map[*virtual]int
	// packed are items among which no missing one comes before one that is there.
	packed []value
	length prog.Reg // of those
}

// contents is the value of a virtual's cell. An item may be a maybe.
type contents struct {
	of    *virtual
	items []value
}

// materialise has the next pass make the list in memory.
func (v *virtual) materialise() restart {
	return func() {
		for _, s := range v.sites {
			s.inMemory = true
		}
	}
}

func (c *compiler) newVirtual(sites []*site, items []value) *virtual {
	v := &virtual{items: c.newCell(), sites: sites}
	v.items.value = contents{v, items} // not logged, since on any other path it does not exist
	return v
}

func (c *compiler) snapshot(sources []*virtual, items []value) *virtual {
	v := c.newVirtual(nil, items)
	v.sources = map[*virtual]int{}
	for _, source := range sources {
		for _, s := range source.sites {
			if !slices.Contains(v.sites, s) {
				v.sites = append(v.sites, s)
			}
		}
		for _, origin := range source.origins() {
			v.sources[origin] = origin.changes
		}
	}
	return v
}

func (v *virtual) origins() []*virtual {
	if v.sources == nil {
		return []*virtual{v}
	}
	var all []*virtual
	for origin := range v.sources {
		all = append(all, origin)
	}
	return all
}

// olderThan returns the origins of a list that outlive a loop's turn. One made in the turn is known by its site alone.
func (v *virtual) olderThan(oldest int, bySite map[*site]*virtual) (kept []*virtual) {
	for _, origin := range v.origins() {
		if origin.items.born > oldest {
			if bySite[origin.sites[0]] == nil {
				bySite[origin.sites[0]] = origin
			}
			origin = bySite[origin.sites[0]]
		}
		kept = append(kept, origin)
	}
	return kept
}

func (c *compiler) itemsOn(v *virtual, on *edge) []value {
	for source, changes := range v.sources {
		if source.changes != changes {
			panic(v.materialise())
		}
	}
	if _, bad := on.valueOf(v.items).(poison); bad {
		panic(v.materialise())
	}
	return on.valueOf(v.items).(contents).items
}

// plainItems returns the items of a virtual list, if each is sure to be there.
func (c *compiler) plainItems(v *virtual) (items []value, ok bool) {
	for _, item := range c.itemsOn(v, nil) {
		if m, isMaybe := item.(maybe); isMaybe {
			present, sure := c.Value(m.present)
			if !sure {
				return nil, false
			} else if item = m.value; present == 0 {
				continue
			}
		}
		items = append(items, item)
	}
	return items, true
}

// shorten keeps only the first n items of a new list, and returns them all.
func (c *compiler) shorten(v *virtual, n prog.Reg) []value {
	v.packed, v.length = c.itemsOn(v, nil), n
	for i, item := range v.packed {
		if present := c.Do(prog.Less, c.Const(int64(i)), n); present != c.Const(1) {
			v.packed[i] = maybe{present, item}
		}
	}
	return v.packed
}

// padded records that a word is 0 where an item is missing.
func (c *compiler) padded(item value, word prog.Reg) {
	if m, ok := item.(maybe); ok && !c.flat {
		c.ZeroUnless(m.present, word)
	}
}

// packedItems returns the items of a list, if it is virtual and they are still its packed ones.
func (c *compiler) packedItems(v value) ([]value, bool) {
	l, ok := v.(list)
	if !ok || l.virtual == nil || len(l.virtual.packed) == 0 {
		return nil, false
	}
	items := c.itemsOn(l.virtual, nil)
	return items, len(items) == len(l.virtual.packed) && &items[0] == &l.virtual.packed[0]
}

// checkIdle checks that no loop is going through a list, which is about to be changed.
func (c *compiler) checkIdle(l list) {
	if l.virtual == nil {
		c.changing(l.class, l.address)
		return
	}
	if l.virtual.sources != nil {
		panic(l.virtual.materialise())
	}
	for it := c.iterating; it != nil; it = it.outer {
		if it.virtual == l.virtual {
			c.fail()
		} else if it.virtual != nil && slices.Contains(it.virtual.origins(), l.virtual) {
			panic(it.virtual.materialise())
		}
	}
}

func (c *compiler) setItems(v *virtual, items []value) {
	if len(items) > c.longestVirtual() {
		panic(v.materialise())
	}
	c.checkIdle(list{virtual: v})
	c.spend(len(items) / changesToANode)
	v.changes++
	c.set(v.items, contents{v, items})
}

func (c *compiler) longestVirtual() int {
	if c.flat {
		return 8 * mostUnrolled
	}
	return mostUnrolled
}
