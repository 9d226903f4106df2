package slide

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/engine"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

func shuffled(random *rand.Rand, s shape) board {
	b := s.inOrder()
	random.Shuffle(len(b), func(i, j int) { b[i], b[j] = b[j], b[i] })
	return b
}

func plainMoves(s shape, b board) (next []board) {
	for _, cell := range s.beside(b.blank()) {
		moved := slices.Clone(b)
		moved[b.blank()], moved[cell] = b[cell], 0
		next = append(next, moved)
	}
	return next
}

func useCache(t *testing.T, dir string) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, dir)
	}
}

func TestLayoutsMatchPlainMoves(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for rows := 1; rows <= mostCells; rows++ {
		for s := (shape{rows, 1}); s.cells() <= mostCells; s.columns++ {
			for range 50 {
				b := shuffled(random, s)
				layouts := []layout{newPlaced(s)}
				if s.cells() <= mostRanked && !s.isLine() {
					layouts = append(layouts, newRanked(s, s.parity(b)))
				}
				for _, l := range layouts {
					var want []uint64
					for _, next := range plainMoves(s, b) {
						want = l.appendKey(want, next)
					}
					key := l.appendKey(nil, b)
					if got := l.Next(nil, key); !slices.Equal(got, want) || !slices.Equal(l.board(key), b) {
						t.Fatalf("%T on %s: moves %x, want %x", l, s.format(b), got, want)
					}
				}
			}
		}
	}
}

// The layers are OEIS A090035.
func TestPublishedLayers(t *testing.T) {
	want := []uint64{
		1, 2, 3, 6, 10, 14, 19, 28, 42, 61, 85, 119, 161, 215, 293, 396, 506, 632, 788, 985,
		1194, 1414, 1664, 1884, 1999, 1958, 1770, 1463, 1076, 667, 361, 190, 88, 39, 19, 7, 1,
	}
	for _, size := range []shape{{2, 4}, {4, 2}} {
		p, _ := (&slide{size: size}).Pose(puzzle.Query{NoGoal: true})
		if census, err := engine.Sweep(t.Context(), &p.Problem, control.Options{}, nil); !slices.Equal(census.Layers, want) {
			t.Errorf("%v: %v, %v", size, census.Layers, err)
		}
	}
}

func TestParityIsAProof(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, s := range []shape{{1, 1}, {1, 4}, {4, 1}, {2, 2}, {2, 3}, {3, 2}} {
		l := newPlaced(s)
		for range 100 {
			a, b := shuffled(random, s), shuffled(random, s)
			p := kernel.Problem{Space: l.space(), Starts: l.appendKey(nil, a), Targets: l.appendKey(nil, b)}
			if _, err := engine.Solve(t.Context(), &p, control.Options{}); errors.Is(err, control.ErrImpossible) != (s.whyApart(a, b) != "") {
				t.Fatalf("%s to %s: %v, but %q", s.format(a), s.format(b), err, s.whyApart(a, b))
			}
		}
	}
}

func TestEveryTierOfEstimateIsAdmissibleAndNoWorse(t *testing.T) {
	useCache(t, t.TempDir())
	random := rand.New(rand.NewPCG(3, 3))
	effort := kernel.Effort{Memory: memory.Limited(0)}
	for _, s := range []shape{{3, 3}, {3, 3}, {2, 4}, {3, 4}, {4, 4}, {4, 4}, {3, 6}, {5, 5}} {
		l, target := newPlaced(s), shuffled(random, s)
		e := &estimator{placed: l, layout: l, cache: pdbCache{}, targets: []board{target}, lookups: []*lookup{l.manhattan(target)}}
		near := kernel.Problem{Space: l.space(), Starts: l.appendKey(nil, target)}
		weaker := int64(0)
		for _, tiles := range []int{1, 2, 3} {
			if tiles > 1 && !e.use(tiles, func(p plan) []byte { return e.cache.obtain(t.Context(), p, effort, true) }) {
				t.Fatal("no databases")
			}
			total := int64(0)
			_, _ = engine.Sweep(t.Context(), &near, control.Options{MaxStates: 50000}, func(depth int, layer *engine.Layer) {
				layer.Each(func(keys []uint64) {
					for _, moves := range (&workerEstimator{estimator: e}).estimate(nil, keys) {
						if total += moves; moves > int64(depth) {
							t.Fatalf("%v by %d: estimate %d at depth %d", s, tiles, moves, depth)
						}
					}
				})
			})
			if total <= weaker {
				t.Errorf("%v by %d: estimates total %d, and Manhattan's %d", s, tiles, total, weaker)
			}
			if tiles == 1 {
				weaker = total
			}
		}
	}
}

func TestAFaultyCacheCostsOnlyARebuild(t *testing.T) {
	useCache(t, t.TempDir())
	p, effort := plan{shape{3, 4}, 0, 3}, kernel.Effort{Memory: memory.Limited(0)}
	want := pdbCache{}.obtain(t.Context(), p, effort, true)
	folder, _ := os.UserCacheDir()
	path := filepath.Join(folder, "fewest", p.name())
	whole, err := os.ReadFile(path)
	if err != nil || !slices.Equal(pdbCache{}.obtain(t.Context(), p, effort, false), want) {
		t.Fatalf("the cache was not used: %v", err)
	}
	flipped := slices.Clone(whole)
	flipped[len(whole)/2] ^= 1
	for _, damaged := range [][]byte{nil, whole[:len(whole)-1], flipped, append([]byte("x"), whole...)} {
		if err := os.WriteFile(path, damaged, 0o644); err != nil {
			t.Fatal(err)
		}
		if (pdbCache{}).obtain(t.Context(), p, effort, false) != nil {
			t.Error("a damaged file was trusted")
		}
		got := pdbCache{}.obtain(t.Context(), p, effort, true)
		if mended, _ := os.ReadFile(path); !slices.Equal(got, want) || !slices.Equal(mended, whole) {
			t.Error("the table was not rebuilt")
		}
	}
	useCache(t, path) // a file, so nothing can be written beneath it
	if !slices.Equal(pdbCache{}.obtain(t.Context(), p, effort, true), want) {
		t.Error("an unwritable cache lost the table")
	}
}

// The plain search moves the blank too, for nothing past a tile of no group.
func TestDatabasesMatchPlainSearch(t *testing.T) {
	type state struct {
		cells [8]int
		blank int
	}
	for _, p := range []plan{{shape{3, 3}, 4, 5}, {shape{2, 5}, 0, 4}, {shape{3, 4}, 11, 3}, {shape{5, 5}, 7, 2}} {
		got, want := make([]byte, p.bytes()), []byte(nil)
		if err := p.build(t.Context(), got, kernel.Effort{Memory: memory.Limited(0), Workers: 3}); err != nil {
			t.Fatal(err)
		}
		for _, group := range p.groups() {
			home := state{blank: p.blank}
			copy(home.cells[:], group)
			costs, least := map[state]byte{home: 0}, slices.Repeat([]byte{255}, p.entries(len(group)))
			for queue := []state{home}; len(queue) > 0; queue = queue[1:] {
				at, index := queue[0], 0
				for i := range group {
					index += at.cells[i] * p.entries(i)
				}
				least[index] = min(least[index], costs[at])
				for _, cell := range p.beside(at.blank) {
					next, cost := state{at.cells, cell}, costs[at]
					if i := slices.Index(at.cells[:len(group)], cell); i >= 0 {
						next.cells[i], cost = at.blank, cost+1
					}
					if known, met := costs[next]; !met || cost < known {
						costs[next], queue = cost, append(queue, next)
					}
				}
			}
			want = append(want, least...)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s differs", p.name())
		}
	}
}

func TestAHardBoardHasOneAnswerAtAnyWorkersAndCache(t *testing.T) {
	useCache(t, t.TempDir())
	var paths [][]uint64
	for _, workers := range []int{4, 1, 2} {
		p, err := (&slide{tables: pdbCache{}}).Pose(puzzle.Query{
			From: &puzzle.Item{Text: "13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6"},
			To:   []puzzle.Item{{Text: "0 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15"}},
		})
		if err != nil {
			t.Fatal(err)
		}
		got, err := engine.Solve(t.Context(), &p.Problem, control.Options{Workers: workers})
		if paths = append(paths, got.Path); err != nil || got.Cost != 55 || !slices.Equal(got.Path, paths[0]) {
			t.Errorf("%d workers: %x, %v; want %x", workers, got.Path, err, paths[0])
		}
	}
}
