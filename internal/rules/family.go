package rules

import (
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules/backend"
	"github.com/fewest/fewest/internal/rules/script"
)

const (
	// Levels are loaded so many at a time, to find those that are alike.
	batchSize = 32
	// Code is shared by this many or more.
	leastFamily = 3
)

// A Series loads one file for each of many specs that differ in a param. It parses the file
// once, and compiles it once for many levels that are alike. It is safe for concurrent use.
type Series struct {
	source  *script.Source
	spec    func(i int) *puzzle.Spec
	size    int
	batches []batch
}

// A batch is levels that are loaded ahead of their turn, by all who wait for one of them.
type batch struct {
	begun, ended atomic.Int32
	levels       [batchSize]atomic.Pointer[sibling] // nil for one that is slow to load, fails to, or has been taken
	sorted       sync.WaitGroup
}

type sibling struct {
	*rules
	family func() []*backend.Member // nil for one with none
	place  int
}

// NewSeries returns that of so many specs, of a file that FindParam has read.
func NewSeries(param Param, size int, spec func(i int) *puzzle.Spec) *Series {
	s := &Series{param.source, spec, size, make([]batch, (size+batchSize-1)/batchSize)}
	for i := range s.batches {
		s.batches[i].sorted.Add(1)
	}
	return s
}

// Load returns a level's puzzle and its spec.
func (s *Series) Load(i int) (puzzle.Puzzle, *puzzle.Spec, error) {
	level := s.batch(i / batchSize).levels[i%batchSize].Swap(nil)
	if level == nil {
		spec := s.spec(i)
		loaded, err := loadSource(s.source, spec)
		return loaded, spec, err
	}
	if level.family != nil && level.family() != nil {
		member := level.family()[level.place]
		level.program, level.newEvaluator = member.Program, member.NewEvaluator
	} else {
		level.compile()
	}
	return level.rules, level.spec, nil
}

func (s *Series) batch(number int) *batch {
	b, first := &s.batches[number], number*batchSize
	size := int32(min(batchSize, s.size-first))
	for i := b.begun.Add(1) - 1; i < size; i = b.begun.Add(1) - 1 {
		spec := s.spec(first + int(i))
		if plain := !spec.Switch("interpret") && !spec.Switch("explain") && !spec.Switch("print-ir") && os.Getenv("FEWEST_BACKEND") == ""; plain {
			if loaded := s.source.LoadQuickly(spec.Settings["set"], spec); loaded != nil {
				if r, err := newRules(loaded, spec); err == nil {
					b.levels[i].Store(&sibling{rules: r})
				}
			}
		}
		if b.ended.Add(1) == size {
			b.sort()
			b.sorted.Done()
		}
	}
	b.sorted.Wait()
	return b
}

// sort puts the levels that are alike in families.
func (b *batch) sort() {
	var families [][]*sibling
	for i := range b.levels {
		level := b.levels[i].Load()
		if level == nil {
			continue
		}
		at := slices.IndexFunc(families, func(family []*sibling) bool { return family[0].IsLike(level.Script) })
		if at < 0 {
			at, families = len(families), append(families, nil)
		}
		families[at] = append(families[at], level)
	}
	for _, family := range slices.DeleteFunc(families, func(family []*sibling) bool { return len(family) < leastFamily }) {
		scripts := make([]*script.Script, len(family))
		members := sync.OnceValue(func() []*backend.Member { return backend.CompileFamily(scripts) })
		for place, level := range family {
			scripts[place], level.family, level.place = level.Script, members, place
		}
	}
}
