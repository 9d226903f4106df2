package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/base/spelling"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
)

func (a *app) audit() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit PUZZLE",
		Short: "Judge a level: its par, its traps, and the moves that are never legal",
		Example: examples(
			"audit crates.star --set level=@level.txt",
			"audit crates.star --expect length=11 --expect unique=true",
			"audit counter --to 1234",
		),
	}
	q := a.takePuzzle(cmd)
	var expected []expectation
	cmd.Flags().Func("expect", "exit 1 unless the JSON has this `KEY=VALUE`, such as unique=true", func(typed string) error {
		e, err := parseExpectation(typed)
		expected = append(expected, e)
		return err
	})
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		instance, err := q.prepare(args, func(spec *puzzle.Spec) (*puzzle.Instance, error) { return catalog.Pose(spec, false) })
		if err != nil {
			return err
		}
		result, err := answer.Audit(q.ctx, instance, q.settings)
		if err != nil {
			return err
		}
		if a.finish(q.ctx, result.Status); result.Status == answer.Complete && (!a.meets(result, expected) || result.Solution == nil) {
			a.exit = exitNo
		}
		return show(a, result, a.out.Audit)
	}
	return cmd
}

// An expectation is a key of audit's JSON, with dots for those within others, and its value.
type expectation struct{ key, value string }

var expectable = strings.Fields(`status states length cost count unique unwinnable stuck unused_moves
	first_trap first_trap.states first_trap.moves hardest.length hardest.cost hardest.count hardest.states
	solution.states solution.moves`)

func parseExpectation(typed string) (expectation, error) {
	key, value, ok := strings.Cut(typed, "=")
	e := expectation{strings.TrimSpace(key), strings.TrimSpace(value)}
	if !ok {
		return e, errors.New("want KEY=VALUE, such as length=11")
	}
	if !slices.Contains(expectable, e.key) {
		return e, fmt.Errorf("audit has no key %s%s", text.Quote(e.key), spelling.Hint(e.key, slices.Values(expectable)))
	}
	return e, nil
}

// meets reports whether an audit is as expected, and says where it is not.
func (a *app) meets(result *answer.AuditResult, expected []expectation) bool {
	met := true
	for _, e := range expected {
		got, _ := json.Marshal(result)
		for key := range strings.SplitSeq(e.key, ".") {
			var fields map[string]json.RawMessage
			_ = json.Unmarshal(got, &fields) // a key that is absent is null
			got = fields[key]
		}
		if !isValue(got, e.value) {
			met = false
			a.progress.notice(fmt.Sprintf("expected %s=%s, but it is %s", e.key, e.value, cmp.Or(string(got), "null")))
		}
	}
	return met
}

// isValue reports whether a JSON value is the one typed. A list may be typed as any list of states is.
func isValue(got json.RawMessage, typed string) bool {
	var list []string
	if json.Unmarshal(got, &list) != nil || list == nil {
		return plainValue(string(got)) == plainValue(typed)
	}
	syntax := puzzle.Syntax{Spaced: true, Nested: true, IsState: func(value string) bool { return slices.Contains(list, value) }}
	items, err := syntax.Split(nil, typed, nil)
	return len(list) == 0 && plainValue(typed) == "null" ||
		err == nil && slices.EqualFunc(items, list, func(item puzzle.Item, have string) bool { return item.Text == have })
}

// plainValue spells a JSON value, or bare text, in one way: "1" and 1.0 are both 1.
func plainValue(typed string) string {
	var word string
	if json.Unmarshal([]byte(typed), &word) == nil && typed != "null" {
		typed = word
	}
	if number, err := decimal.Parse(typed); err == nil {
		return number.String()
	}
	switch lower := strings.ToLower(typed); lower {
	case "", "none", "null":
		return "null"
	case "true", "false":
		return lower
	}
	return typed
}
