package cli

import (
	"errors"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/puzzle"
)

const mostMissingShown = 5

// missingNames tells of starts and targets that a puzzle lacks, where a bare -1
// would hide a misread line.
type missingNames struct {
	seen     map[puzzle.Item]bool // a flag's state is in every query
	count    int
	progress *progress
}

func (m *missingNames) add(instance *puzzle.Instance, solution *answer.Solution) {
	if solution.Status != answer.Impossible {
		return
	}
	for _, item := range instance.Missing {
		if m.seen[item] {
			continue
		}
		if item.Place == nil || item.Option != "" || m.count < mostMissingShown { // a stream's lines have no end
			m.seen[item] = true
		}
		if m.count++; m.count <= mostMissingShown {
			m.progress.notice(Spell.Error(item.Blame(errors.New(instance.Lacks(item.Text)))))
		}
	}
}

func (m *missingNames) countTheRest() {
	if rest := m.count - mostMissingShown; rest > 0 {
		m.progress.notice("and " + phrase.Count(rest, "more missing name") + "; --json gives each query's reason")
	}
}
