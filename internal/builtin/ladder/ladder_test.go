package ladder

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNeighboursMatchComparingEveryPair(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	word := func(length int) string {
		letters := make([]rune, length)
		for i := range letters {
			letters[i] = []rune("abü語")[random.IntN(4)]
		}
		return string(letters)
	}
	for range 200 {
		var listed []string
		for range random.IntN(60) {
			listed = append(listed, word(1+random.IntN(4)))
		}
		length := 1 + random.IntN(4)
		r := newLexicon(listed, length).from(word(length))
		space, states := r.space(), uint64(len(r.words)+min(len(r.outsider), 1))
		for a := range states {
			next, previous := space.Forward(t.Context()).Next(nil, []uint64{a}), space.Predecessors()(t.Context()).Next(nil, []uint64{a})
			for b := range states {
				adjacent := differences(r.lettersOf(a), r.lettersOf(b)) == 1
				if slices.Contains(next, b) != (adjacent && !r.isOutsider(b)) || slices.Contains(previous, b) != (adjacent && !r.isOutsider(a)) {
					t.Fatalf("%s and %s in %v", string(r.lettersOf(a)), string(r.lettersOf(b)), r.words)
				}
			}
		}
	}
}
