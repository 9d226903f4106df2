// Package fewest finds the fewest moves from a start to a goal.
//
// A problem is a start, a [Goal] and a [Space]: a function that lists moves.
//
//	lockbox := fewest.Space[int]{
//		Next: func(dst []int, n int) []int { return append(dst, (n+1)%10000, n*2%10000) },
//	}
//	result, err := lockbox.Solve(ctx, 0, fewest.To(1234), nil)
//
// The rest of Space is optional. Each field is a promise about the problem,
// and the package picks the fastest engine that those promises allow.
//
// # Every answer is a proof
//
// A nil error means an optimal path, and [ErrImpossible] that there is none.
// After any other error, no solution costs less than [Stats.Bound].
// A path from both ends is confirmed forwards, or [Stats.Unconfirmed] says that it was not.
// States are stored whole, never as fingerprints, and a result does not depend
// on the number of workers.
//
// The context is checked before any proof is claimed. A function that fails
// should cancel it with a cause, which the search then returns. A panic in a
// function of the Space or the Goal comes back as a [PanicError].
//
// # States
//
// Two states are the same if they are ==. States made only of integers and
// booleans, in structs and arrays at will, are the fastest. For states that hold
// slices or maps, or pointers that the moves make, give [Space.Key].
//
// # More
//
//   - [Game] has moves of your own type, and [Unit] costs that are float64.
//   - [Goal.AlsoFrom] adds starts, and [Options] has the limits.
//   - [Space.Verify] checks every promise, in your own tests.
//   - [github.com/fewest/fewest/puzzles] opens rule files, graph files and the built-in puzzles.
package fewest
