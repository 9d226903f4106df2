package answer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/base/lazy"
	"github.com/fewest/fewest/internal/base/spelling"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/puzzle"
)

// An Expectation compares a key of an audit's JSON, with dots for those within others, to a value.
type Expectation struct {
	Key, Is, Value string
	number         *big.Rat // the value, if it is one
}

var (
	numericKeys = strings.Fields(`states length cost count unwinnable stuck hardest.length hardest.cost hardest.count nearest_miss.differences`)
	otherKeys   = strings.Fields(`status unique unique_by_free_moves unused_moves unreached_moves constant_fields needless_fields hardest.states
		first_trap first_trap.states first_trap.moves solution.states solution.moves nearest_miss nearest_miss.states nearest_miss.moves`)
)

// ParseExpectation reads KEY=VALUE, or that with another comparison.
func ParseExpectation(typed string) (Expectation, error) {
	parts := lazy.Regexp(`(?s)^(.*?)(<=|>=|!=|==|=|<|>)(.*)$`).FindStringSubmatch(typed)
	if parts == nil {
		return Expectation{}, errors.New("want KEY=VALUE, such as length=11, or in quotes a comparison, such as 'length>=11'")
	}
	e := Expectation{Key: strings.TrimSpace(parts[1]), Is: strings.Replace(parts[2], "==", "=", 1), Value: strings.TrimSpace(parts[3])}
	numeric := slices.Contains(numericKeys, e.Key)
	if numeric {
		e.number = numberIn(e.Value)
	}
	switch ordered := e.Is != "=" && e.Is != "!="; {
	case !numeric && !slices.Contains(otherKeys, e.Key):
		return e, fmt.Errorf("audit has no key %s%s", text.Quote(e.Key), spelling.Hint(e.Key, slices.Values(slices.Concat(numericKeys, otherKeys))))
	case ordered && !numeric:
		return e, fmt.Errorf("%s is no number, so compare it with = or !=", e.Key)
	case e.number == nil && (ordered || numeric && strings.IndexAny(e.Value, "<>") == 0):
		return e, fmt.Errorf("%s is not a number; the comparisons are =, !=, <, <=, > and >=", text.Quote(e.Value))
	}
	return e, nil
}

// numberIn returns the exact value of a decimal, which may be in quotes as a count is, or else nil.
func numberIn(typed string) *big.Rat {
	if typed = strings.Trim(typed, `"`); !lazy.Regexp(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,4})?$`).MatchString(typed) {
		return nil
	}
	number, _ := new(big.Rat).SetString(typed)
	return number
}

func (e Expectation) String() string { return e.Key + e.Is + e.Value }

// holds reports whether a JSON value is as expected. One that is absent is null, which is neither less nor more than a number.
func (e Expectation) holds(got json.RawMessage) bool {
	if number := numberIn(string(got)); number != nil && e.number != nil {
		return e.holdsOf(number)
	}
	same := isValue(got, e.Value)
	return e.Is == "=" && same || e.Is == "!=" && !same
}

func (e Expectation) holdsOf(number *big.Rat) bool {
	order := number.Cmp(e.number)
	if e.Is == "!=" {
		return order != 0
	}
	return strings.Contains(e.Is, "<=>"[order+1:order+2])
}

// gap says how far a JSON value is from holding: 0 if it does, and never less than a half if not.
func (e Expectation) gap(got json.RawMessage) float64 {
	const farthest = 1e12
	if e.holds(got) {
		return 0
	}
	number := numberIn(string(got))
	if number == nil || e.number == nil {
		return 1
	}
	difference, _ := number.Sub(number, e.number).Float64()
	return 0.5 + min(math.Abs(difference), farthest)
}

// Expectations must all hold.
type Expectations []Expectation

// admitNoSolution reports whether one of them speaks for a level that cannot be won. A mere limit on par does not.
func (es Expectations) admitNoSolution() bool {
	return slices.ContainsFunc(es, func(e Expectation) bool {
		none := map[string]string{"length": "-1", "count": "0", "cost": "null"}[e.Key]
		return none != "" && e.holds(json.RawMessage(none)) && (e.Is[0] != '<' || !e.holds(json.RawMessage("1")))
	})
}

// Judge reports whether a complete audit passes, and says how it does not. It must have a solution, unless an expectation admits none.
func (es Expectations) Judge(result *AuditResult) (passes bool, faults []string) {
	if len(es) == 0 {
		return result.Solution != nil, nil
	}
	whole, _ := json.Marshal(result)
	for _, e := range es {
		if got := valueAt(whole, e.Key); !e.holds(got) {
			faults = append(faults, fmt.Sprintf("expected %v, but it is %s", e, cmp.Or(string(got), "null")))
		}
	}
	if faults == nil && result.Solution == nil && !es.admitNoSolution() {
		faults = append(faults, "there is no solution; if that is meant, expect length=-1")
	}
	return faults == nil, faults
}

func valueAt(object json.RawMessage, path string) json.RawMessage {
	for key := range strings.SplitSeq(path, ".") {
		var fields map[string]json.RawMessage
		_ = json.Unmarshal(object, &fields) // a key that is absent is null
		object = fields[key]
	}
	return object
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
