package answer_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// A town is a small graph with several starts, whose goal is node 0.
type town struct {
	roads  [][][2]int // to where, and at what cost
	starts []int
}

func randomTown(random *rand.Rand, weighted, twoWay bool) town {
	const nodes = 7
	t := town{roads: make([][][2]int, nodes), starts: random.Perm(nodes)[:2+random.IntN(3)]}
	for from := range nodes {
		t.roads[from] = append([][2]int{}, t.roads[from]...)
		for to := range nodes {
			if from == to || random.IntN(4) > 0 || twoWay && to < from {
				continue
			}
			cost := 1
			if weighted {
				cost = random.IntN(3)
			}
			if t.roads[from] = append(t.roads[from], [2]int{to, cost}); twoWay {
				t.roads[to] = append(t.roads[to], [2]int{from, cost})
			}
		}
	}
	return t
}

// best tries every path. It returns the least cost, how many have that with the fewest free moves, and how many with any.
func (t town) best() (cost, count, routes int) {
	cost, fewestFree := -1, 0
	var walk func(path []int, spent, free int)
	walk = func(path []int, spent, free int) {
		if at := path[len(path)-1]; at != 0 {
			for _, road := range t.roads[at] {
				if !slices.Contains(path, road[0]) {
					walk(append(path, road[0]), spent+road[1], free+1-min(road[1], 1))
				}
			}
			return
		}
		if cost < 0 || spent < cost {
			cost, fewestFree, count, routes = spent, free, 0, 0
		}
		if spent == cost && free < fewestFree {
			fewestFree, count = free, 0
		}
		if spent == cost {
			if routes++; free == fewestFree {
				count++
			}
		}
	}
	for _, start := range t.starts {
		walk([]int{start}, 0, 0)
	}
	return cost, count, routes
}

func (t town) reach(from ...int) []int {
	for i := 0; i < len(from); i++ {
		for _, road := range t.roads[from[i]] {
			if !slices.Contains(from, road[0]) {
				from = append(from, road[0])
			}
		}
	}
	return slices.Sorted(slices.Values(from))
}

func TestSeveralStartsAgreeWithTryingEveryPath(t *testing.T) {
	for seed := range uint64(160) {
		weighted, twoWay := seed%2 == 0, seed%4 < 2
		town := randomTown(rand.New(rand.NewPCG(seed, 0)), weighted, twoWay)
		q := question{puzzle: "t.star", components: true, file: fmt.Sprintf(`state(at = range(7))
def anywhere(s): s.at = choose(%s)
def go(s):
    s.at, cost = choose(%s[s.at])
    %s
start(anywhere)
move("go", go)
goal(at = 0)
%s`, must(json.Marshal(town.starts)), must(json.Marshal(town.roads)), map[bool]string{true: "pay(cost)"}[weighted], map[bool]string{true: "reversible()"}[twoWay])}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			_, q.loaded, _ = q.load("") // compiling takes longer than all the questions
			reached, components := town.reach(slices.Clone(town.starts)...), map[string]bool{}
			for _, node := range reached {
				components[fmt.Sprint(town.reach(node))] = true
			}
			q.sweep().want(t, fmt.Sprintf(`"states": %d, "components": %d`, len(reached), len(components)))
			cost, count, routes := town.best()
			q.audit().want(t, fmt.Sprintf(`"count": "%d"`, count))
			if cost < 0 {
				q.solve().want(t, `"status": "impossible", "reason": "any of the"`)
				return
			}
			q.solve().want(t, fmt.Sprintf(`"cost": %d`, cost))
			q.list, q.limit = true, 1000
			all := q.solve()
			all.want(t, fmt.Sprintf(`"count": "%d", "detour": %t`, count, count == 1 && routes > 1))
			if listed := all["solutions"].([]any); len(listed) != count {
				t.Errorf("%d of %d are listed", len(listed), count)
			}
			q.list = false
			for _, key := range []string{"states", "moves"} {
				q.check(string(must(json.Marshal(all[key])))).want(t, `"status": "optimal"`)
			}
			if t.Failed() {
				t.Log(q.file)
			}
		})
	}
}
