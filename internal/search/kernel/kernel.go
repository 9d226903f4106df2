// Package kernel is what an engine sees of a problem: batches of keys in,
// successors and goals out.
//
// A key stands for one state and is Width words long. A batch is its keys
// laid end to end. Keys are ordered word by word, first word first.
package kernel

// A Kernel lists moves. Each worker has its own, so it may keep scratch space.
// It reports a failure with halt.With.
type Kernel interface {
	// Next appends the keys one move after each of keys. Repeats are allowed.
	// The successors of a lone key come in move order, unless it is an EdgeLister.
	Next(dst, keys []uint64) []uint64
}

// An EdgeLister can say which key each successor came from, and at what cost.
// The kernels of a weighted space must be EdgeListers.
type EdgeLister interface {
	// Edges appends the moves from keys. Those of any one key are in move order.
	Edges(dst *Edges, keys []uint64)
}

// A BitParallel kernel makes its moves on whole words of a bitmap of ranks.
type BitParallel interface {
	// StepBitParallel sets dst to the words, from word first on, of the bitmap of
	// states one move after those in frontier.
	StepBitParallel(dst []uint64, first int, frontier []uint64)
}

// A BottomUp kernel finds a layer by asking unseen states for a parent.
type BottomUp interface {
	// StepBottomUp appends those of ranks that are one move after a state in the
	// bitmap frontier. A rank may stand for no state. It returns false if it
	// cannot tell, and the layer is then found top-down.
	StepBottomUp(dst, ranks, frontier []uint64) ([]uint64, bool)
}

// A Stored kernel has its moves in memory, and ranks that fit in 31 bits.
type Stored interface{ AllMoves() uint64 }

// An ExplicitGraph is a Stored kernel whose states may differ greatly in their number of moves, so work is reckoned in moves.
// Its space must have backward moves that are an ExplicitGraph too.
type ExplicitGraph interface {
	Stored
	MovesFrom(keys []uint64) uint64
	// Links reports whether a move leads from one key to another, sooner than Next could.
	Links(from, to uint64) bool
}

// A Tracer is a kernel of a Numbered space that may know which key first had a move to another.
type Tracer interface {
	Parent(key uint64) (uint64, bool)
}

// NextFunc is a Kernel that is only a function.
type NextFunc func(dst, keys []uint64) []uint64

// Next calls f.
func (f NextFunc) Next(dst, keys []uint64) []uint64 { return f(dst, keys) }

// A Side is the end that a search grows from.
type Side int

// The two sides.
const (
	FromStart Side = iota
	FromGoal
)

// Other returns the opposite side.
func (s Side) Other() Side { return 1 - s }
