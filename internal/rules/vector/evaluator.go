package vector

import (
	"slices"

	"github.com/fewest/fewest/internal/rules/column"
	"github.com/fewest/fewest/internal/rules/eval"
)

// A Machine runs a program for one worker. Its methods are those of an eval.Evaluator, each for its own role.
type Machine struct {
	*Program
	fallback *eval.Interpreter
	width    int
	machines map[*column.Program]*column.Machine
	scratch  [2]column.Scratch // the second is for a narrowed move, which runs within the first

	passed, lanes []uint64 // the keys that a narrowed move runs on, and their positions
	legal         []uint64 // the lanes in which a move can be made
}

// NewMachine returns a machine that leaves to an interpreter what it cannot be sure of.
func (p *Program) NewMachine(fallback *eval.Interpreter) *Machine {
	return &Machine{Program: p, fallback: fallback, width: fallback.Script.Layout.Width, machines: map[*column.Program]*column.Machine{}}
}

// laneNumbers is a column of 0, 1, 2, ...
var laneNumbers = func() column.Column {
	numbers := new([column.Lanes]int32)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return column.Column{Narrow: numbers}
}()

func (m *Machine) machine(p *column.Program, scratch int) *column.Machine {
	if m.machines[p] == nil {
		m.machines[p] = p.Bind(&m.scratch[scratch])
	}
	return m.machines[p]
}

func (m *Machine) key(keys []uint64, i int) []uint64 { return keys[i*m.width : (i+1)*m.width] }

// run hands use each group's columns for each run of keys: n of them, from position first.
func (m *Machine) run(p *column.Program, keys []uint64, use func(group, first, n int, columns []column.Column)) {
	bound, first := m.machine(p, 0), 0
	for some := range slices.Chunk(keys, column.Lanes*m.width) {
		n := len(some) / m.width
		bound.Run(some, m.width, func(group int, columns []column.Column) { use(group, first, n, columns) })
		first += n
	}
}

// Moves appends the steps from keys.
func (m *Machine) Moves(dst eval.Steps, keys []uint64) {
	m.run(m.groups, keys, func(move, first, n int, columns []column.Column) {
		some, before := keys[first*m.width:][:n*m.width], len(dst.From)
		if body := m.narrowed[move]; body != nil {
			m.runNarrowed(dst, body, move, some, columns[0].Narrow)
		} else {
			m.collect(dst, move, some, columns)
		}
		sources := dst.From[before:]
		for i := range sources {
			sources[i] += int32(first)
		}
		if dst.WantMoves {
			dst.Move = filled(dst.Move, len(dst.From), int32(move))
		}
		if s := m.fallback.Script; s.Weighted {
			dst.Cost = filled(dst.Cost, len(dst.From), s.Moves[move].Cost)
		}
	})
}

// filled appends one value to a list until it has a length.
func filled[T any](list []T, length int, value T) []T {
	for len(list) < length {
		list = append(list, value)
	}
	return list
}

// runNarrowed runs a move's own program on just the keys that pass its gate.
func (m *Machine) runNarrowed(dst eval.Steps, body *column.Program, move int, keys []uint64, gate *[column.Lanes]int32) {
	m.lanes, _ = column.Keep(m.lanes[:0], laneNumbers, gate, len(keys)/m.width)
	m.passed = m.passed[:0]
	for _, lane := range m.lanes {
		if m.width == 1 {
			m.passed = append(m.passed, keys[lane])
		} else {
			m.passed = append(m.passed, m.key(keys, int(lane))...)
		}
	}
	before := len(dst.From)
	m.machine(body, 1).Run(m.passed, m.width, func(_ int, columns []column.Column) { m.collect(dst, move, m.passed, columns) })
	for i := before; i < len(dst.From); i++ {
		dst.From[i] = int32(m.lanes[dst.From[i]])
	}
}

// collect appends one move's successors of keys.
func (m *Machine) collect(dst eval.Steps, move int, keys []uint64, columns []column.Column) {
	n, flags, all := len(keys)/m.width, columns[0].Narrow, int32(0)
	if m.width > 1 || dst.Tracked {
		m.legal, all = column.Keep(m.legal[:0], laneNumbers, flags, n)
	}
	if m.width == 1 {
		dst.To, all = column.Keep(dst.To, columns[1], flags, n)
	} else {
		before := len(dst.To)
		dst.To = slices.Grow(dst.To, len(m.legal)*m.width)[:before+len(m.legal)*m.width]
		for word, values := range columns[1:] {
			for i, lane := range m.legal {
				dst.To[before+i*m.width+word] = uint64(values.At(int(lane)))
			}
		}
	}
	if dst.Tracked {
		for _, lane := range m.legal {
			dst.From = append(dst.From, int32(lane))
		}
	}
	for lane := 0; all&flagBail != 0 && lane < n; lane++ {
		if flags[lane] == flagBail {
			m.fallback.Move(dst, move, lane, m.key(keys, lane))
		}
	}
}

// Test sets the verdicts, which must be No, of the keys that a function holds of.
func (m *Machine) Test(dst []eval.Verdict, keys []uint64) {
	m.run(m.groups, keys, func(group, first, n int, columns []column.Column) {
		verdicts, flags, all := dst[first:][:n], columns[0].Narrow[:n], int32(0)
		for lane, flag := range flags {
			// Without a branch on the flag, which is hard to predict.
			if all |= flag; verdicts[lane] == eval.No {
				verdicts[lane] = eval.Verdict(flag & flagYes)
			}
		}
		for lane := 0; all&flagBail != 0 && lane < n; lane++ {
			if flags[lane] == flagBail && verdicts[lane] == eval.No {
				verdicts[lane] = m.fallback.Holds(eval.CallsOf(m.fallback.Script, m.role)[group], m.key(keys, first+lane))
			}
		}
	})
}

// Represent replaces each key with what canonical makes of it.
func (m *Machine) Represent(keys []uint64) {
	m.run(m.groups, keys, func(_, first, n int, columns []column.Column) {
		some, flags := keys[first*m.width:], columns[0].Narrow[:n]
		var bailed []uint64
		for lane, flag := range flags {
			if flag != flagYes {
				bailed = append(bailed, m.key(some, lane)...)
			}
		}
		for word, values := range columns[1:] {
			values.Spread(some[word:], m.width, n)
		}
		for lane, flag := range flags {
			if flag != flagYes {
				bailed = bailed[copy(m.key(some, lane), bailed):]
				m.fallback.Represent(m.key(some, lane))
			}
		}
	})
}

// Estimate appends the estimate for each of keys.
func (m *Machine) Estimate(dst []int64, keys []uint64) []int64 {
	m.run(m.groups, keys, func(_, first, n int, columns []column.Column) {
		for lane, flags := range columns[0].Narrow[:n] {
			if flags == flagYes {
				dst = append(dst, columns[1].At(lane))
			} else {
				dst = m.fallback.Estimate(dst, m.key(keys, first+lane))
			}
		}
	})
	return dst
}
