package report

import (
	"strconv"
	"strings"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
)

// Quiet prints only the length: -1 for impossible, and ? for a search that gave up.
func (p *Printer) Quiet(s *answer.Solution) {
	for _, listed := range s.Solutions {
		p.Line("%s", listed.Cost)
	}
	switch s.Status {
	case answer.Solved:
		if !s.Ranked {
			p.Line("%s", s.Cost)
		}
	case answer.Impossible:
		p.Line("-1")
	default:
		p.Line("?")
	}
}

// Solution prints the answer to solve.
func (p *Printer) Solution(s *answer.Solution) {
	defer p.assumes(s.Assumes)
	none := "no solution"
	if s.Ranked && len(s.Solutions) > 0 {
		none = "no other solution"
		p.ranking(s)
	}
	switch s.Status {
	case answer.Solved:
		if !s.Ranked {
			p.solved(s)
		}
	case answer.Impossible:
		p.verdict("impossible", s.Reason)
		p.states("blocked by", s.BlockedBy, uint64(len(s.BlockedBy)))
	default:
		p.verdict("gave up", s.Reason)
		if s.Weighted {
			p.Line("proved so far: %s costs less than %s", none, s.AtLeast)
		} else {
			p.Line("proved so far: %s has fewer moves than %s", none, s.AtLeast)
		}
	}
}

func (p *Printer) solved(s *answer.Solution) {
	switch heading := p.paint(bold, answer.Measure(*s.Length, s.Cost, s.Weighted)); s.Count {
	case "":
		p.Line("%s", heading)
	case "1":
		p.Line("%s; %s", heading, s.Rivals.Word("the only optimal solution"))
	default:
		p.Line("%s; %s optimal solutions", heading, phrase.Grouped(s.Count))
	}
	if s.Solutions == nil || s.Count == "1" {
		p.path(s.Path)
		return
	}
	for i, listed := range s.Solutions {
		p.Line("\nsolution %d", i+1)
		p.path(listed.Path)
	}
	if listed := len(s.Solutions); strconv.Itoa(listed) != s.Count {
		p.Line("\n%s", p.style.Spell.Sprintf("these are the first %s; {limit} lists more", phrase.Grouped(listed)))
	}
}

func (p *Printer) assumes(a answer.Assumes) {
	if len(a) > 0 {
		p.Line("%s", a)
	}
}

func (p *Printer) verdict(word, reason string) {
	p.Line("%s: %s", p.paint(bold, word), text.Harmless(reason))
}

// path prints a step a line: its number, the state, and the move that led there.
// Where the states have pictures, it prints those instead.
func (p *Printer) path(path answer.Path) {
	if len(path.States) == 0 {
		return
	}
	if len(path.Pictures) > 0 {
		p.pictures(path)
		return
	}
	states, widest := make([]string, len(path.States)), 0
	for i, state := range path.States {
		states[i] = text.Harmless(state)
		widest = max(widest, widthOf(states[i]))
	}
	digits := len(strconv.Itoa(len(path.Moves)))
	p.Line("%*s  %s", digits, "", states[0])
	for i, move := range path.Moves {
		number := strconv.Itoa(i + 1)
		p.Line("%s%s  %s%s  %s", padding(number, digits), p.paint(faint, number),
			p.highlight(states[i], states[i+1]), padding(states[i+1], widest), text.Harmless(move))
	}
}

// highlight returns after, with what differs from before in colour.
func (p *Printer) highlight(before, after string) string {
	if !p.style.Colour {
		return after
	}
	was, now := []rune(before), []rune(after)
	var shown strings.Builder
	if len(was) == len(now) {
		for i, r := range now {
			if r == was[i] {
				shown.WriteRune(r)
			} else {
				shown.WriteString(p.paint(changed, string(r)))
			}
		}
		return shown.String()
	}
	head, tail := 0, 0
	for head < min(len(was), len(now)) && was[head] == now[head] {
		head++
	}
	for head+tail < min(len(was), len(now)) && was[len(was)-1-tail] == now[len(now)-1-tail] {
		tail++
	}
	return string(now[:head]) + p.paint(changed, string(now[head:len(now)-tail])) + string(now[len(now)-tail:])
}
