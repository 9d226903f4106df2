package graphfile

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/base/lazy"
	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/text"
)

// A notation says what a comma in a number is.
type notation int

const (
	pointOnly  notation = iota // nothing: the format has a syntax of its own
	pointFirst                 // it groups thousands
	commaFirst                 // it is the decimal mark, and a point groups thousands
	unsettled                  // whichever the number itself shows
)

const mostPlaces = 255

var errAmbiguous = option.Errorf("could have a decimal mark or a thousands mark; {decimal-comma} or {decimal-comma}=false settles it")

// Where spaces or apostrophes group the thousands, a point or a comma can only be the decimal mark.
const spaceGrouped = `^\d{1,3}(?:[ \x{a0}\x{202f}'’]\d{3})+(?:[.,]\d+)?$`

var withoutSpaces = strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "", "'", "", "’", "", ",", ".")

// chooseNotation tells the decimal mark from some weights. Where semicolons part the columns, 1.200 may well be 1200.
func (r *reader) chooseNotation(separator byte, weights []string) notation {
	shows := func(thousands, mark string) bool {
		return slices.ContainsFunc(weights, func(weight string) bool {
			_, fits := ungrouped(weight, thousands, mark)
			_, other := ungrouped(weight, mark, thousands)
			return fits && !other && isNumber(weight)
		})
	}
	switch {
	case r.DecimalComma != nil && *r.DecimalComma:
		return commaFirst
	case r.DecimalComma != nil || shows(",", "."):
		return pointFirst
	case shows(".", ",") || separator == ';':
		if r.Weighted && strings.Contains(strings.Join(weights, ""), ",") {
			r.notice("a comma in a weight is its decimal mark")
		}
		return commaFirst
	}
	return unsettled
}

// parseWeight reads a weight. It is safe for concurrent use.
func (r *reader) parseWeight(typed []byte, n notation) (weight decimal.Number, err error) {
	plain := typed
	if n != pointOnly && (bytes.IndexByte(typed, ',') >= 0 || n == commaFirst && bytes.IndexByte(typed, '.') >= 0) {
		plain, err = r.withoutMarks(string(typed), n)
	}
	if err == nil {
		weight, err = decimal.Parse(plain)
	}
	if n != pointOnly && err != nil && lazy.Regexp(spaceGrouped).Match(typed) {
		plain = []byte(withoutSpaces.Replace(string(typed)))
		weight, err = decimal.Parse(plain)
	}
	tooFine := errors.Is(err, decimal.ErrRange) || err == nil && weight.Places > mostPlaces
	switch {
	case r.Decimals != nil && (tooFine || err == nil && weight.Places > *r.Decimals):
		if exact, ok := new(big.Rat).SetString(string(plain)); ok {
			weight, err = decimal.Parse(exact.FloatString(*r.Decimals))
		}
	case tooFine:
		if short, ok := shortened(plain); ok {
			r.wasShortened.Store(true)
			return short, nil
		}
		err = option.Errorf("%w; {decimals} N rounds every weight to N places", decimal.ErrRange)
	}
	if err != nil {
		return weight, fmt.Errorf("the weight %s %w", text.Quote(string(typed)), err)
	}
	return weight, nil
}

// withoutMarks returns a number with a point for its decimal mark and no grouping.
func (r *reader) withoutMarks(typed string, n notation) ([]byte, error) {
	asPoint, isPoint := ungrouped(typed, ",", ".")
	asComma, isComma := ungrouped(typed, ".", ",")
	switch forced := r.DecimalComma != nil; {
	case isPoint && isComma && (n == unsettled || n == commaFirst && !forced && !strings.Contains(typed, ",")):
		return nil, errAmbiguous
	case isComma && (n == commaFirst || !isPoint && !forced):
		return []byte(asComma), nil
	case isPoint && (n != commaFirst || !forced):
		return []byte(asPoint), nil
	}
	return nil, decimal.ErrSyntax
}

// ungrouped rewrites a number that is well formed with the given marks.
func ungrouped(typed, thousands, mark string) (plain string, ok bool) {
	whole, fraction, marked := strings.Cut(typed, mark)
	groups := strings.Split(whole, thousands)
	for i, group := range groups {
		if len(groups) > 1 && (i == 0 && (group == "" || len(group) > 3 || group[0] == '0') || i > 0 && len(group) != 3) {
			return "", false
		}
	}
	if plain = strings.Join(groups, ""); marked {
		plain += "." + fraction
	}
	return plain, !strings.ContainsAny(fraction, ",.")
}

// isMissing reports whether a field is how R, pandas or a person leaves a gap.
func isMissing(field string) bool {
	return slices.Contains([]string{"", "-", "na", "n/a", "nan", "null", "none"}, strings.ToLower(field))
}

// isNumber reports whether a field looks like a number in any notation.
func isNumber[T string | []byte](field T) bool {
	_, err := decimal.Parse(field)
	if errors.Is(err, decimal.ErrSyntax) {
		_, err = decimal.Parse(strings.ReplaceAll(strings.ReplaceAll(string(field), ",", ""), ".", ""))
	}
	return !errors.Is(err, decimal.ErrSyntax) || isInfinite(field)
}
