package small

import "github.com/fewest/fewest/internal/search/kernel"

// A heap gives the least total first, then the state that seems nearest a goal, and then the one that was met first.
type heap []waiting

type waiting struct {
	total    kernel.PathCost
	estimate uint64
	state    int32
}

func (w *waiting) isBefore(other *waiting) bool {
	if w.total != other.total {
		return w.total.Less(other.total)
	}
	return w.estimate < other.estimate || w.estimate == other.estimate && w.state < other.state
}

func (h *heap) push(w waiting) {
	*h = append(*h, w)
	h.lift(len(*h)-1, w)
}

// pop moves the gap at the top down to a leaf, and fills it with the last item.
func (h *heap) pop() waiting {
	all, at := *h, 0
	top, last := all[0], len(all)-1
	for child := 1; child < last; at, child = child, 2*child+1 {
		if child+1 < last && all[child+1].isBefore(&all[child]) {
			child++
		}
		all[at] = all[child]
	}
	all.lift(at, all[last])
	*h = all[:last]
	return top
}

// lift puts w in a gap, or as far above it as it belongs.
func (h heap) lift(at int, w waiting) {
	for ; at > 0 && w.isBefore(&h[(at-1)/2]); at = (at - 1) / 2 {
		h[at] = h[(at-1)/2]
	}
	h[at] = w
}
