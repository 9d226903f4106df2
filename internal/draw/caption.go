package draw

import (
	"strings"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
)

// Caption says in one harmless line what a map proves.
func Caption(m *answer.Map) string { return strings.Join(captionLines(m), "; ") }

func captionLines(m *answer.Map) (lines []string) {
	add := func(line string) { lines = append(lines, text.Harmless(line)) }
	switch s := m.Solution; {
	case s == nil && m.Status == answer.Impossible:
		add("impossible: " + m.Reason)
	case s == nil:
	case s.Status == answer.Impossible:
		add("impossible: " + s.Reason)
	case s.Status == answer.GaveUp && s.Reason == m.CutShort:
		add("no solution found")
	case s.Status == answer.GaveUp:
		add("no solution found: " + s.Reason)
	default:
		add(answer.Measure(len(s.Moves), s.Cost, s.Weighted))
	}
	if m.Solution != nil && m.Solution.Assumes != nil {
		add(m.Solution.Assumes.String())
	}
	total, depth := m.Total(), phrase.Count(len(m.Layers)-1, "move")
	switch states := phrase.Count(total.States, "state"); {
	case len(m.Layers) == 0:
	case m.CutShort != "":
		add(states + " within " + depth)
	case total.Unwinnable > 0:
		add(states + ", " + phrase.Grouped(total.Unwinnable) + " unwinnable, the farthest " + depth + " away")
	default:
		add(states + ", the farthest " + depth + " away")
	}
	if m.CutShort != "" {
		add("cut short: " + m.CutShort)
	}
	return lines
}

// pathOf returns the optimal path, which is empty if none is known.
func pathOf(m *answer.Map) answer.Path {
	if m.Solution == nil {
		return answer.Path{}
	}
	return m.Solution.Path
}
