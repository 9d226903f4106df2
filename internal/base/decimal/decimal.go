// Package decimal keeps costs exact, as whole numbers of their smallest unit.
package decimal

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"strconv"
	"strings"
)

// The ways in which a text fails to be a cost.
var (
	ErrSyntax   = errors.New("is not a number")
	ErrNegative = errors.New("is negative")
	ErrRange    = errors.New("has too many digits to add up exactly in 63 bits")
)

// A Number is Digits divided by ten to the power Places, with as few places as will do.
type Number struct {
	Digits int64
	Places int
}

const mostExponent = 400

// Parse reads a number such as 12, 0.5 or 1e-3, which must not be negative.
func Parse[T string | []byte](typed T) (Number, error) {
	var (
		n                Number
		at, zeros, count int
		point, negative  bool
	)
	if len(typed) > 0 && (typed[0] == '+' || typed[0] == '-') {
		at, negative = 1, typed[0] == '-'
	}
	fits := true
	for ; at < len(typed) && typed[at]|0x20 != 'e'; at++ {
		digit := int64(typed[at] - '0')
		if typed[at] == '.' && !point {
			point = true
			continue
		}
		if digit > 9 {
			return n, ErrSyntax
		}
		if count, zeros = count+1, zeros+1; point {
			n.Places++
		}
		// Zeros wait until a digit follows them, so that trailing ones cannot overflow.
		if digit > 0 {
			scaled, ok := shift(n.Digits, zeros)
			n.Digits, zeros, fits = scaled+digit, 0, fits && ok && scaled <= math.MaxInt64-digit
		}
	}
	exponent, err := 0, error(nil)
	if at < len(typed) {
		exponent, err = strconv.Atoi(string(typed[at+1:]))
	}
	switch {
	case count == 0 || err != nil:
		return n, ErrSyntax
	case fits && n.Digits == 0:
		return Number{}, nil
	case negative:
		return n, ErrNegative
	case !fits || exponent > mostExponent || exponent < -mostExponent:
		return n, ErrRange
	}
	if n.Places -= zeros + exponent; n.Places < 0 {
		if n.Digits, fits = shift(n.Digits, -n.Places); !fits {
			return n, ErrRange
		}
		n.Places = 0
	}
	return n, nil
}

func shift(digits int64, places int) (int64, bool) {
	for ; places > 0 && digits != 0; places-- {
		if digits > math.MaxInt64/10 {
			return math.MaxInt64, false
		}
		digits *= 10
	}
	return digits, true
}

// Units returns n in units of so many decimal places, rounded down.
// If that does not fit, it returns the largest number and false.
func (n Number) Units(places int) (int64, bool) {
	for ; n.Places > places; n.Places-- {
		n.Digits /= 10
	}
	return shift(n.Digits, places-n.Places)
}

func (n Number) String() string {
	digits := strconv.FormatInt(n.Digits, 10)
	if n.Places == 0 {
		return digits
	}
	digits = strings.Repeat("0", max(0, n.Places+1-len(digits))) + digits
	whole := len(digits) - n.Places
	return strings.TrimSuffix(digits[:whole]+"."+strings.TrimRight(digits[whole:], "0"), ".")
}

// Append adds n's text to dst. A whole number of up to eight digits takes no copy and no loop.
func (n Number) Append(dst []byte) []byte {
	if n.Places > 0 || n.Digits >= 1e8 {
		return append(dst, n.String()...)
	}
	// Each step halves every group of digits at once.
	x := uint64(n.Digits)
	x = x/10000 | x%10000<<32
	high := x * 10486 >> 20 & 0x7f0000007f
	x = high | (x-100*high)<<16
	high = x * 103 >> 10 & 0x000f000f000f000f
	x = high | (x-10*high)<<8
	zeros := bits.TrailingZeros64(x|1<<56) / 8
	return binary.LittleEndian.AppendUint64(dst, (x|0x3030303030303030)>>(8*zeros))[:len(dst)+8-zeros]
}
