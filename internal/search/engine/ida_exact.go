package engine

import (
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

// IDA* remembers at most this many words of keys, to skip states that it meets again.
const exactWords = 1 << 19

// An exactTable remembers the best path cost of the first states met. While they all fit,
// a space with no solution is proved so, since nothing new is cut off.
type exactTable struct {
	*search
	index   *visited.Index
	best    []memo
	round   int32
	full    bool
	missed  int // states of this round that it had no room for
	numbers []int32
}

type memo struct {
	cost         uint64
	free         uint32
	round, depth int32 // at which the state was last entered at that path cost
}

func (s *search) newExactTable() *exactTable {
	t := &exactTable{search: s, index: visited.NewIndex(s.budget, &s.Space)}
	s.cleanUps = append(s.cleanUps, t.free)
	return t
}

// swamped reports whether this round has met too many states for a proof to be hoped for.
func (t *exactTable) swamped() bool { return t.missed > t.index.Len()/2 }

func (t *exactTable) free() {
	t.index.Free()
	memory.Free(t.budget, t.best)
}

func (t *exactTable) covers(key []uint64, p kernel.PathCost) bool {
	t.numbers = t.index.Find(t.numbers[:0], key)
	return t.numbers[0] >= 0 && t.coversNumber(t.numbers[0], p, 0)
}

func (t *exactTable) coversNumber(number int32, p kernel.PathCost, depth int) bool {
	known := t.best[number]
	best := kernel.PathCost{Cost: known.cost, Free: uint64(known.free)}
	return best.Less(p) || best == p && known.round == t.round && int(known.depth) >= depth
}

func (t *exactTable) sift(l *level) {
	// Growing may need this many bytes a state, for the old tables and the new.
	growth := int64(t.index.Len()+len(l.nodes)) * int64(96+16*t.Width)
	t.full = t.full || t.index.Len()*t.Width >= exactWords || !t.budget.Fits(growth)
	if t.full {
		t.numbers = t.index.Find(t.numbers[:0], l.keys)
	} else {
		t.numbers = t.index.Add(t.numbers[:0], l.keys)
	}
	kept, fresh := 0, uint64(0)
	for i, number := range t.numbers {
		node := l.nodes[i]
		switch {
		case number < 0:
			t.missed++
			fresh++
		case int(number) == len(t.best):
			fresh++
			t.best = memory.Append(t.budget, t.best, memo{node.cost, node.free, t.round, int32(l.depth)})
		case t.coversNumber(number, node.pathCost(), l.depth):
			continue
		default:
			t.best[number] = memo{node.cost, node.free, t.round, int32(l.depth)}
		}
		appendKey(l.keys[:kept*t.Width], t.key(l.keys, i))
		l.nodes[kept] = node
		kept++
	}
	l.keys, l.nodes = l.keys[:kept*t.Width], l.nodes[:kept]
	t.See(fresh)
}
