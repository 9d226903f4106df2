package report

import (
	"strings"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
)

// Blockade prints the answer to block, with up to limit of its states and of its routes.
func (p *Printer) Blockade(b *answer.Blockade, limit int) {
	switch {
	case b.Status == answer.GaveUp:
		p.verdict("gave up", b.Reason)
		p.Line("proved so far: it takes at least %s", phrase.Count(*b.AtLeast, "state"))
	case b.Status == answer.Impossible:
		p.verdict("impossible", b.Reason)
	case *b.Size == 0:
		p.verdict("0 states", strings.TrimSuffix("there is no solution already, since "+b.Reason, ", since "))
	default:
		shown := min(limit, *b.Size)
		p.Line("%s", p.paint(bold, phrase.Count(*b.Size, "state")))
		if p.states("avoid", b.States[:shown], uint64(*b.Size)); *b.Size > 1 {
			p.Line("no fewer will do, since %s share no state on the way:", phrase.Count(*b.Size, "solution"))
		} else {
			p.Line("every solution passes through it, such as:")
		}
		for _, route := range b.Routes[:shown] {
			p.Line("  %s", text.Harmless(strings.Join(route.States, " -> ")))
		}
		if shown < *b.Size {
			p.Line("%s", p.style.Spell.Sprintf("these are the first %s; {limit} lists more", phrase.Grouped(shown)))
		}
	}
}

// ranking prints the cheapest few solutions, and an empty line after each but the very last.
func (p *Printer) ranking(s *answer.Solution) {
	for i, listed := range s.Solutions {
		p.Line("solution %d: %s", i+1, p.paint(bold, answer.Measure(len(listed.Moves), listed.Cost, s.Weighted)))
		if p.path(listed.Path); i < len(s.Solutions)-1 || s.Status != answer.Solved {
			p.Line("")
		}
	}
}
