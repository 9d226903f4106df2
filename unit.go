package fewest

import (
	"fmt"
	"math"
)

// A Unit is the size of a cost of 1, for costs that are float64: Unit(0.001) counts metres in millimetres.
//
// A sum of floats depends on its order, so two searches could disagree on which path is least.
// Here each move's cost is rounded up once, to whole units, and every sum is exact. An optimal
// path has the least sum of those. So it is dearer than the best path in real numbers by less than
// one unit for each move of that path, and not at all if every cost is a whole number of units.
type Unit float64

// In units, 1.1 may come to 1100.0000000000002. So a number is taken to be only this precise, and an estimate less so.
const costNoise, estimateNoise = 1e-15, 1e-12

// Cost returns x in units, rounded up in all but its 16th digit, for a move or for Options.MaxCost.
// If x is negative or NaN, or u is not positive, the cost is negative, which a search refuses.
func (u Unit) Cost(x float64) int64 {
	units := x / float64(u)
	switch {
	case !(u > 0) || math.IsNaN(units):
		return notANumber
	case x < 0:
		return min(-1, -whole(-units))
	}
	return whole(math.Ceil(units * (1 - costNoise)))
}

// Estimate returns x in units, rounded down, for [Goal.Guided].
// If x is never too high for the real costs, this is never too high for the rounded ones.
func (u Unit) Estimate(x float64) int64 {
	if !(x >= 0 && u > 0) {
		return 0
	}
	return whole(x / float64(u) * (1 - estimateNoise))
}

// Float returns a cost or a bound as a real number.
func (u Unit) Float(cost int64) float64 { return float64(cost) / (1 / float64(u)) }

const notANumber = math.MinInt64

// faultOf words a cost below 0.
func faultOf(cost int64) string {
	if cost == notANumber {
		return "a cost that is NaN, or in a Unit that is not positive"
	}
	return fmt.Sprintf("a negative cost, %d", cost)
}

func whole(x float64) int64 {
	if x < math.MaxInt64 {
		return int64(x)
	}
	return math.MaxInt64
}
