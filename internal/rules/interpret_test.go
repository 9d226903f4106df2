package rules

import (
	"testing"

	"github.com/fewest/fewest/internal/catalog/gallery"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules/script"
)

// Hanoi's moves are nearly all indexes and comparisons, which have guards.
func BenchmarkInterpreter(b *testing.B) {
	source, _ := gallery.Source("hanoi")
	s, err := script.Load("t.star", nil, &puzzle.Spec{Files: map[string][]byte{"t.star": []byte(source)}}, nil)
	if err != nil {
		b.Fatal(err)
	}
	in, key := s.NewInterpreter(b.Context()), s.Layout.Pack(s.Starts[0].Fields)
	for b.Loop() {
		for i := range s.Moves {
			in.Tries(&s.Moves[i], key)(func(script.Try) bool { return true })
		}
	}
}
