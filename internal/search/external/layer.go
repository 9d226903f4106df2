package external

import (
	"errors"
	"iter"
	"sort"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
)

// A layer is the states of one path cost, which without costs is the depth, in the order of their keys.
// With no states it is no layer.
type layer struct {
	pathCost kernel.PathCost
	states   uint64
	spans    []span
}

// costWords is how many words a path cost adds to a key while they are sorted together.
const costWords = 2

func appendRecord(dst []uint64, p kernel.PathCost, key []uint64) []uint64 {
	return append(append(dst, p.Cost, p.Free), key...)
}

func pathCostOf(record []uint64) kernel.PathCost {
	return kernel.PathCost{Cost: record[0], Free: record[1]}
}

// above returns the least path cost above c.
func above(c kernel.PathCost) kernel.PathCost { return c.Then(0) }

// reachable is false of a path cost that no search comes to, and that adding to could wrap.
func reachable(c kernel.PathCost) bool { return c.Cost <= kernel.TooMuch && c.Free < kernel.TooMuch }

// each passes on the keys a block at a time.
func (l layer) each(use func(keys []uint64)) {
	var scratch []uint64
	for _, s := range l.spans {
		s.each(&scratch, func(keys []uint64) bool {
			use(keys)
			return true
		})
	}
}

func (l layer) keys() (all []uint64) {
	l.each(func(keys []uint64) { all = append(all, keys...) })
	return all
}

var errNotReversible = errors.New("the search met a state twice, so the moves are not reversible as promised")

// layers lists the stored layers and then finds more, within the limit on states.
func (s *search) layers() iter.Seq[layer] {
	return func(yield func(layer) bool) {
		for l := s.layerFrom(kernel.PathCost{}); l.states > 0; l = s.layerFrom(above(l.pathCost)) {
			if s.meter.See(l.states); s.Size > 0 && s.meter.Seen.Load() > s.Size {
				halt.With(errNotReversible)
			}
			if !yield(l) {
				return
			}
		}
	}
}

// layerFrom returns the first layer that is not below a path cost, and searches on if it must.
func (s *search) layerFrom(p kernel.PathCost) layer {
	for {
		if l := s.stored(p); l.states > 0 || !s.advance() {
			return l
		}
	}
}

// stored is layerFrom among the layers so far.
func (s *search) stored(p kernel.PathCost) (l layer) {
	first := sort.Search(len(s.Layers), func(i int) bool { return s.Layers[i].Last.Compare(p) >= 0 })
	for _, r := range s.Layers[first:] {
		if l.spans != nil && r.First.PathCost != l.pathCost {
			break
		}
		found, _ := s.browse(r).spanFrom(p)
		l.pathCost, l.spans = found.pathCost, append(l.spans, found)
	}
	l.states = statesIn(l.spans)
	return l
}

// below returns the last stored layer below a path cost.
func (s *search) below(p kernel.PathCost) layer {
	after := sort.Search(len(s.Layers), func(i int) bool { return s.Layers[i].First.Compare(p) >= 0 })
	if after == 0 {
		return layer{}
	}
	return s.stored(s.browse(s.Layers[after-1]).spanBelow(p).pathCost)
}

// browse keeps in memory the run of narrow layers that is being walked through.
func (s *search) browse(r *run) *run {
	if r.held == nil && !r.hasOnePathCost() {
		if s.browsed != nil {
			s.browsed.held = nil
		}
		r.hold()
		s.browsed = r
	}
	return r
}

// appendLayer adds a layer's runs. Narrow layers share a run, so that a deep search makes few files.
func (s *search) appendLayer(runs []*run) {
	if n := len(s.Layers); n > 0 && s.Layers[n-1].held != nil {
		tail, next := s.Layers[n-1], runs[0]
		if s.folder == nil || next.held != nil && tail.Bytes+next.Bytes <= 2*smallRun {
			s.Layers[n-1] = tail.followedBy(next)
			return
		}
		s.folder.store(tail)
		tail.held = nil
	}
	s.Layers = append(s.Layers, runs...)
}

// comparesAll is false where a move can lead back only to the last two layers.
func (s *search) comparesAll() bool { return s.Weighted || !s.Reversible }

// excluded returns the states that cannot be in the next layer.
func (s *search) excluded() []span {
	if s.comparesAll() {
		return append(spansOf(s.Known), s.avoided...)
	}
	last := s.below(s.Next)
	return append(append(s.below(last.pathCost).spans, last.spans...), s.avoided...)
}

// stopAtLimit halts unless l, which is at the limit on depth, is the very last layer.
func (s *search) stopAtLimit(l layer) {
	s.leaveMirror(nil) // plainlyGoesOn reads the known states from runs
	last := false
	// A kernel that fails here does so beyond the limit.
	_ = halt.Catch(func() {
		last = s.stored(above(l.pathCost)).states == 0 && !s.plainlyGoesOn(l) && s.layerFrom(above(l.pathCost)).states == 0
	})
	if !last {
		halt.With(control.ErrMaxCost)
	}
}

// plainlyGoesOn reports whether a sample of the last layer has a new successor.
func (s *search) plainlyGoesOn(l layer) bool {
	w := s.lead()
	return !w.inBatches(w.sampleOf(l.spans), func(batch []uint64) bool {
		return len(w.without(s.sorted(w.records(l.pathCost, batch)), s.excluded())) == 0
	})
}
