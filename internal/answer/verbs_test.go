package answer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/decimal"
)

func TestSweep(t *testing.T) {
	question{puzzle: "lock wheels=2"}.sweep().want(t,
		`"status": "complete", "states": 100, "depth": 10, "layers": [1, 4, 8, 12, 16, 18, 16, 12, 8, 4, 1], "farthest": ["55"], "components": null`)
	question{puzzle: "lock wheels=2", maxDepth: 2}.sweep().want(t,
		`"status": "gave_up", "states": 13, "layers": [1, 4, 8], "farthest": null, "reason": "max-depth 2"`)
	question{puzzle: "lock wheels=2 avoid=00"}.sweep().want(t, `"status": "impossible", "states": 0, "depth": -1, "layers": []`)

	q := arrows("from=a", "a,b b,a b,e b,d b,c x,a")
	q.components, q.limit = true, 2
	q.sweep().want(t, `"states": 5, "farthest": ["c", "d"], "components": 4, "rows": {"a": 0, "b": 1, "c": 2, "d": 2, "e": 2}`)
}

func TestAudit(t *testing.T) {
	// From b, play can fall into a loop or a pit. It stops at z, and so never sees what is beyond.
	q := arrows("from=a to=z", "a,b b,z a,far far,farther farther,a b,loop loop,pool pool,loop pool,pit z,beyond")
	q.audit().want(t, `"status": "complete", "length": 2, "count": "1", "unique": true, "states": 8, "unwinnable": 3, "stuck": 1,
		"first_trap": {"states": ["a", "b", "loop"], "moves": ["a -> b", "b -> loop"], "costs": [1, 1]},
		"hardest": {"length": 4, "cost": 4, "count": 1, "states": ["far"]}`)
	question{puzzle: "lock to=11"}.audit().want(t,
		`"count": "2", "unique": false, "states": 100, "unwinnable": 0, "first_trap": null, "unused_moves": []`)
	roads("a,b,1,up", "b,z,2,down", "a,z,3,direct", "z,a,1,back").audit().want(t,
		`"cost": 3, "count": "2", "unique": false, "unused_moves": ["back"]`)
	arrows("from=a to=z", "a,b z,a").audit().want(t, `"status": "complete", "length": -1, "solution": null, "count": "0",
		"states": 2, "unwinnable": 2, "stuck": 1, "hardest": {"length": -1, "count": 0, "states": []}`)
}

func TestAnAuditAtALimitHasOnlyWhatIsProved(t *testing.T) {
	question{puzzle: "lock to=00001", maxStates: 1000}.audit().want(t,
		`"status": "gave_up", "length": 1, "states": null, "unique": null, "reason": "max-states 1000"`)
	question{puzzle: "lock to=22", maxDepth: 3}.audit().want(t, `"status": "gave_up", "length": null, "at_least": 4, "states": null`)
}

func TestCheck(t *testing.T) {
	q := question{puzzle: "lock to=02 avoid=90"}
	for steps, want := range map[string]string{
		"00 01 02":               `"status": "optimal", "length": 2, "cost": 2, "step": null`,
		"wheel 2 up, wheel 2 up": `"status": "optimal", "length": 2`,
		"10 11 12 02":            `"status": "longer", "length": 4, "extra": 2, "step": 1`,
		"01 11 01 02":            `"status": "longer", "length": 4, "extra": 2, "step": 2`,
		"01":                     `"status": "unfinished", "length": 1`,
		"01 12 02":               `"status": "illegal", "step": 2`,
		"90 91 92 02":            `"status": "illegal", "step": 1, "reason": "avoided"`,
	} {
		t.Run(steps, func(t *testing.T) { q.check(steps).want(t, want+`, "best": 2`) })
	}
	q.maxDepth = 1
	q.check("01 02").want(t, `"status": "gave_up", "best": null, "at_least": 2, "reason": "the solution is legal"`)
	arrows("from=a to=z", "a,b z,a").check("a b").want(t, `"status": "unfinished", "best": -1`)
}

func TestCheckWeighsCostAndThenFreeMoves(t *testing.T) {
	q := roads("a,b,1,up", "b,z,1,down", "a,z,2.5,direct", "b,c,0,slide", "c,z,1,climb")
	q.check("up, down").want(t, `"status": "optimal", "cost": 2`)
	q.check("direct").want(t, `"status": "longer", "extra": 0.5, "step": 1`)
	q.check("up, slide, climb").want(t, `"status": "longer", "extra": 0, "step": 2`)
}

// The rows are written beside the search, and there are enough for several batches.
func TestDistancesOfAChain(t *testing.T) {
	var edges, want, got strings.Builder
	want.WriteString("0,0,;")
	for node := range 10000 {
		fmt.Fprintln(&edges, node, node+1, 0.5)
		fmt.Fprintf(&want, "%d,%v,%d;", node+1, float64(node+1)/2, node)
	}
	q := question{puzzle: "graph weighted=true", file: edges.String()}
	s := q.settings()
	s.Workers = 2
	status, _, _, err := answer.Distances(t.Context(), q.pose(true), s, nil, func(state []byte, cost decimal.Number, parent []byte) error {
		_, err := fmt.Fprintf(&got, "%s,%v,%s;", state, cost, parent)
		return err
	})
	if status != answer.Complete || err != nil || got.String() != want.String() {
		t.Errorf("%s, %v: %.200s", status, err, &got)
	}
}
