package rules

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/halt"
)

// These take the place of the random programs' constants.
const variedConstants = `K = param("k", 0)
T = [[(n + K) % 5 if n < 9 else n for n in row] for row in T]
G = G[K % 3:] + G[:K % 3]
D = {key: n + K for key, n in D.items()}
P = dict(P.items()[K % 2:])
S = set([K, 2, 3, 9])
def helper(`

func TestAFamilysCodeMeansTheSameForEachMember(t *testing.T) {
	const members = 4
	shared := 0
	for seed := *firstSeed; seed < *firstSeed+1+seedCount()/15; seed++ {
		source := strings.Replace(newGenerator(seed).program(), "def helper(", variedConstants, 1)
		spec := &puzzle.Spec{Name: "t.star", Files: map[string][]byte{"t.star": []byte(source)}}
		param, _, err := FindParam(spec, "k")
		if err != nil {
			t.Fatal(err)
		}
		variant := spec.Variants()
		series := NewSeries(param, members, func(k int) *puzzle.Spec { return variant("set", fmt.Sprint("k=", k)) })
		var levels [members]puzzle.Puzzle
		halt.Share(members, members, func(_, k int) bool {
			levels[k], _, _ = series.Load(k)
			return true
		})
		random := rand.New(rand.NewPCG(seed, 2))
		for _, level := range levels {
			tr := &trial{T: t, source: source, rules: level.(*rules)}
			tr.in = tr.NewInterpreter(t.Context())
			keys := tr.randomKeys(20, random)
			tr.compareMoves(keys)
			tr.compareFunctions(keys)
		}
		if levels[0].(*rules).program == levels[1].(*rules).program {
			shared++
		}
	}
	if shared == 0 {
		t.Error("no program's levels shared their code")
	}
	t.Log(shared, "programs shared their code")
}
