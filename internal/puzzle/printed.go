package puzzle

// A solution as solve prints it for people: a heading, and then a step a line, or pictures side by side.

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/fewest/fewest/internal/base/lazy"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
)

const (
	printedHeading = `\A(?:cost \S+, in )?([\d,]+) moves?(?:;.*)?\n`
	printedStep    = `^ *\d+  (.*)`
	printedCaption = `(?:^| {4,})\d+\. `
)

func (a *Attempt) isPrinted(content string) bool {
	heading := strings.TrimSpace(lazy.Regexp(printedHeading).FindString(content))
	return heading != "" && !a.IsState(heading) && !a.IsMove(heading)
}

// readPrinted reads the first solution under the heading. Of pictures it takes only the moves.
func (a *Attempt) readPrinted(content, source string) error {
	started, pictured, previous := false, false, ""
	for i, line := range strings.Split(content, "\n") {
		line, place := strings.TrimRight(line, " "), &Place{Source: source, Line: i + 1}
		if line == "solution 2" {
			break
		}
		switch step := lazy.Regexp(printedStep).FindStringSubmatch(line); {
		case !started && strings.HasPrefix(line, "start"), pictured && previous == "" && strings.HasPrefix(line, strconv.Itoa(len(a.Moves)+1)+". "):
			started, pictured = true, true
			for _, move := range lazy.Regexp(printedCaption).Split(line, -1)[1:] {
				a.Moves = append(a.Moves, Item{move, place})
			}
		case !started && strings.HasPrefix(line, "  "):
			started, a.States = true, []Item{{strings.TrimSpace(line), place}}
		case !pictured && step != nil:
			state, move := a.cutStep(step[1])
			if state == "" {
				return place.Blame(fmt.Errorf("%s does not begin with a state of this puzzle and two spaces", text.Quote(step[1])))
			}
			a.States, a.Moves = append(a.States, Item{state, place}), append(a.Moves, Item{move, place})
		}
		previous = line
	}
	if said := lazy.Regexp(printedHeading).FindStringSubmatch(strings.TrimSpace(content))[1]; said != phrase.Grouped(len(a.Moves)) {
		return fmt.Errorf("%s: its heading says %s, but it lists %s", source, said, phrase.Count(len(a.Moves), "move"))
	}
	return nil
}

const printedGap = `  +|$`

// cutStep parts a state from the move after it. Either may hold two spaces, so the longest state wins.
func (a *Attempt) cutStep(step string) (state, move string) {
	const mostGaps = 64
	for _, gap := range lazy.Regexp(printedGap).FindAllStringIndex(step, mostGaps) {
		if (state == "" || gap[0] < len(step)) && a.IsState(step[:gap[0]]) {
			state, move = step[:gap[0]], step[gap[1]:]
		}
	}
	return state, move
}
