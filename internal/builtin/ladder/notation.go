package ladder

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/spelling"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/kernel"
)

// A notation is that of the words of one length.
type notation struct {
	puzzle.Undiagnosed
	ladder *ladder
	rungs  *rungs
}

func (n notation) Format(key []uint64) string { return string(n.rungs.lettersOf(key[0])) }
func (notation) MoveNames() []string          { return nil }

func (n notation) Moves(from, to []uint64) []puzzle.Move {
	was, now := n.rungs.lettersOf(from[0]), n.rungs.lettersOf(to[0])
	at := 0
	for was[at] == now[at] {
		at++
	}
	return []puzzle.Move{{Name: n.change(at, now[at]), Cost: 1}}
}

func (n notation) change(at int, to rune) string {
	return fmt.Sprintf("%s %d to %c", n.ladder.letter, at+1, to)
}

// AllMoves implements puzzle.MoveLister.
func (n notation) AllMoves() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i, letter := range n.rungs.letters {
			if !yield(n.change(i%n.rungs.length, letter)) {
				return
			}
		}
	}
}

func (n notation) SpellMove(typed string) (string, bool) {
	words := strings.Fields(strings.ToLower(typed))
	return typed, len(words) == 4 && words[0] == n.ladder.letter && words[2] == "to"
}

func (n notation) Define(rules io.Writer, _ kernel.Assumptions) string {
	fmt.Fprintf(rules, "ladder %s,%s", string(n.rungs.outsider), strings.Join(n.rungs.words, " "))
	return fmt.Sprintf("a %s of %s", n.ladder.list, phrase.Grouped(len(n.rungs.words)))
}

func (n notation) Lacks(word string) string {
	return fmt.Sprintf("the %s lacks %s%s", n.ladder.list, text.Quote(word), spelling.Hint(word, slices.Values(n.rungs.words)))
}
