// Crates solves Sokoban on a state that holds a slice, with the library or with the usual map.
//
//	crates large|medium|small|tiny key|concurrent|map|printed
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/fewest/fewest"
)

var levels = map[string]struct {
	rows    string
	repeats int
}{
	"large":  {"######### #.--#--.# #-$---$-# #--#@#--# #-$---$-# #---$---# #.--.--.# #########", 1},
	"medium": {"######### #.--#--.# #-$---$-# #--#@#--# #-$---$-# #-------# #.-----.# #########", 1},
	"small":  {"###### #@---# #-$--# #---.# ######", 20_000},
	"tiny":   {"####### #@-$-.# #######", 200_000},
}

type state struct {
	player int
	crates []int // sorted
}

type level struct {
	cells string
	steps [4]int
}

func parse(rows string) (l level, start state) {
	width := strings.Index(rows, " ") + 1
	for cell, c := range rows {
		if c == '$' {
			start.crates = append(start.crates, cell)
		}
	}
	start.player = strings.Index(rows, "@")
	return level{rows, [4]int{-width, width, -1, 1}}, start
}

func (l *level) next(dst []state, s state) []state {
	for _, by := range l.steps {
		to := s.player + by
		if l.cells[to] == '#' {
			continue
		}
		if i := slices.Index(s.crates, to); i < 0 {
			dst = append(dst, state{to, s.crates})
		} else if l.cells[to+by] != '#' && !slices.Contains(s.crates, to+by) {
			crates := slices.Clone(s.crates)
			crates[i] += by
			slices.Sort(crates)
			dst = append(dst, state{to, crates})
		}
	}
	return dst
}

func (l *level) isWon(s state) bool {
	return !slices.ContainsFunc(s.crates, func(crate int) bool { return l.cells[crate] != '.' })
}

func key(dst []byte, s state) []byte {
	for _, crate := range s.crates {
		dst = append(dst, byte(crate))
	}
	return append(dst, byte(s.player))
}

func fromKey(key []byte) state {
	s := state{int(key[len(key)-1]), make([]int, len(key)-1)}
	for i := range s.crates {
		s.crates[i] = int(key[i])
	}
	return s
}

// usual is breadth-first search with a map from each key to its parent's. It returns the keys of a path.
func (l *level) usual(start state, key func([]byte, state) []byte) (path []string) {
	type entry struct {
		state
		key string
	}
	var text []byte
	var moves []state
	queue := []entry{{start, string(key(nil, start))}}
	parents := map[string]string{queue[0].key: ""}
	for ; len(queue) > 0; queue = queue[1:] {
		moves = l.next(moves[:0], queue[0].state)
		for _, s := range moves {
			text = key(text[:0], s)
			if _, seen := parents[string(text)]; seen {
				continue
			}
			at := string(text)
			if parents[at], queue = queue[0].key, append(queue, entry{s, at}); l.isWon(s) {
				for ; at != ""; at = parents[at] {
					path = append(path, at)
				}
				return path
			}
		}
	}
	return nil
}

func main() {
	chosen, way := levels[os.Args[1]], os.Args[2]
	l, start := parse(chosen.rows)
	space := fewest.Space[state]{Next: l.next, Key: key}
	if way == "concurrent" {
		space.FromKey, space.Concurrent = fromKey, true
	}
	began, states := time.Now(), 0
	for range chosen.repeats {
		switch way {
		case "map":
			states = len(l.usual(start, key))
		case "printed":
			states = len(l.usual(start, func(dst []byte, s state) []byte { return fmt.Append(dst, s) }))
		default:
			result, err := space.Solve(context.Background(), start, fewest.Where(l.isWon), nil)
			if states = len(result.Path); err != nil {
				log.Fatal(err)
			}
		}
	}
	fmt.Printf("%d\nseconds %f\n", states-1, time.Since(began).Seconds())
}
