package engine

import (
	"math"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

// A way is a path cost, and the state that it comes by: -1 at a root.
type way struct {
	cost   uint64
	free   uint32
	parent int32
}

func (w way) pathCost() kernel.PathCost { return kernel.PathCost{Cost: w.cost, Free: uint64(w.free)} }

// A node is the best known way to a state, in one word.
type node struct {
	label uint32 // the cost and then the free moves; or, from longLabel on, where to find them
	from  uint32 // the parent plus 1, and wasTaken
}

const (
	longLabel, noLabel = 1 << 31, math.MaxUint32
	wasTaken           = 1 << 31
	labelFreeBits      = 8
)

// A nodeTable numbers states, and has a node for each.
type nodeTable struct {
	*visited.Store[node]
	freeBits uint8 // of a label
	long     []kernel.PathCost
	budget   *memory.Budget // for those
}

func (s *search) newNodeTable(newStore func(*memory.Budget, *kernel.Space, node) *visited.Store[node], budget *memory.Budget) nodeTable {
	return nodeTable{Store: newStore(s.budget, &s.Space, node{label: noLabel}), freeBits: uint8(oneIf(s.FreeMoves) * labelFreeBits), budget: budget}
}

func (t *nodeTable) parent(number int32) int32 { return int32(t.Value(number).from&^wasTaken) - 1 }

func (t *nodeTable) pathCost(number int32) kernel.PathCost { return t.read(t.Value(number)) }

func (t *nodeTable) read(n *node) kernel.PathCost {
	switch label := uint64(n.label); {
	case label < longLabel:
		return kernel.PathCost{Cost: label >> (t.freeBits % 64), Free: label & (1<<(t.freeBits%64) - 1)}
	case label == noLabel:
		return unreached
	default:
		return t.long[label-longLabel]
	}
}

// mayImprove is false only if a way is no better than a node. It has no branch, which could not be predicted.
func (t *nodeTable) mayImprove(n *node, w *way) int {
	return oneIf(w.cost<<(t.freeBits%64) < uint64(n.label)) | int(n.label/longLabel)
}

func (t *nodeTable) write(n *node, w *way) {
	switch n.from = uint32(w.parent + 1); {
	case w.cost < longLabel>>(t.freeBits%64) && w.free>>(t.freeBits%32) == 0:
		n.label = uint32(w.cost)<<(t.freeBits%32) | w.free
	case n.label >= longLabel && n.label != noLabel:
		t.long[n.label-longLabel] = w.pathCost()
	case len(t.long) == noLabel-longLabel:
		halt.With(visited.ErrTooMany)
	default:
		t.long = memory.Append(t.budget, t.long, w.pathCost())
		n.label = longLabel + uint32(len(t.long)-1)
	}
}

func (t *nodeTable) free() {
	t.Free()
	memory.Free(t.budget, t.long)
	t.long = nil
}
