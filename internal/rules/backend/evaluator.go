package backend

import (
	"slices"

	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/prog"
)

// An evaluator runs a program for one worker, and reads the records that it leaves.
type evaluator [eval.Roles]runner

// NewEvaluator returns an evaluator that leaves to an interpreter what it cannot be sure of.
func (p *Program) NewEvaluator(fallback *eval.Interpreter) eval.Evaluator {
	e, width := new(evaluator), p.script.Layout.Width
	for which, code := range p.roles {
		e[which] = runner{role: code, fallback: fallback, width: width, byCost: p.choice == ByCost}
		if p.choice != Columns {
			e[which].wide = fewestLanes * width
		}
	}
	return e
}

func (e *evaluator) Moves(dst eval.Steps, keys []uint64) {
	r := &e[eval.Moves]
	if r.role == nil {
		return
	}
	if columns := r.begin(keys); columns != nil {
		columns.Moves(dst, keys)
		r.end(keys)
		return
	}
	for first, size := 0, prog.RecordKey+r.width; first*r.width < len(keys); {
		records, next := r.run(keys, first)
		for len(records) > 0 {
			var words int
			if dst.To, words = appendKeys(dst.To, records, r.width); dst.Tracked {
				r.track(dst, records[:words], first)
			}
			if words == len(records) {
				break
			}
			from := first + int(records[words+prog.RecordFrom])
			r.fallback.Move(dst, int(records[words+prog.RecordCall]), from, r.key(keys, from))
			records = records[words+size:]
		}
		first = next
	}
	r.end(keys)
}

// appendKeys appends the key of each record up to one that has bailed, and returns where that is.
func appendKeys(dst []uint64, records []int64, width int) (_ []uint64, at int) {
	n := len(dst)
	dst = slices.Grow(dst, len(records))
	if dst = dst[:cap(dst)]; width == 1 {
		for ; at < len(records)-prog.RecordKey && records[at+prog.RecordValue] != prog.Bailed; at += prog.RecordKey + 1 {
			dst[n], n = uint64(records[at+prog.RecordKey]), n+1
		}
		return dst[:n], at
	}
	for ; at < len(records) && records[at+prog.RecordValue] != prog.Bailed; at += prog.RecordKey + width {
		for _, word := range records[at+prog.RecordKey:][:width] {
			dst[n], n = uint64(word), n+1
		}
	}
	return dst[:n], at
}

// track appends what describes the steps in some records.
func (r *runner) track(dst eval.Steps, records []int64, first int) {
	size := prog.RecordKey + r.width
	dst.From = appendField(dst.From, records, size, prog.RecordFrom, int32(first))
	if dst.WantMoves {
		dst.Move = appendField(dst.Move, records, size, prog.RecordCall, 0)
	}
	if r.fallback.Script.Weighted {
		dst.Cost = appendField(dst.Cost, records, size, prog.RecordValue, 0)
	}
}

func appendField[T int32 | int64](dst []T, records []int64, size, field int, plus T) []T {
	for at := field; at < len(records); at += size {
		dst = append(dst, T(records[at])+plus)
	}
	return dst
}

func (e *evaluator) Test(dst []eval.Verdict, which eval.Role, keys []uint64) {
	r := &e[which]
	if r.role == nil {
		return
	}
	if columns := r.begin(keys); columns != nil {
		columns.Test(dst, keys)
		r.end(keys)
		return
	}
	for first, size := 0, prog.RecordKey+r.width; first < len(dst); {
		records, next := r.run(keys, first)
		for at := 0; at < len(records); at += size {
			switch i := first + int(records[at+prog.RecordFrom]); {
			case dst[i] != eval.No:
			case records[at+prog.RecordValue] == prog.Bailed:
				dst[i] = r.fallback.Holds(eval.CallsOf(r.fallback.Script, which)[records[at+prog.RecordCall]], r.key(keys, i))
			default:
				dst[i] = eval.Yes
			}
		}
		first = next
	}
	r.end(keys)
}

func (e *evaluator) Represent(keys []uint64) {
	r := &e[eval.Canonical]
	if columns := r.begin(keys); columns != nil {
		columns.Represent(keys)
		r.end(keys)
		return
	}
	for first, size := 0, prog.RecordKey+r.width; first*r.width < len(keys); {
		records, next := r.run(keys, first)
		for at := 0; at < len(records); at += size {
			key := r.key(keys, first+int(records[at+prog.RecordFrom]))
			if records[at+prog.RecordValue] == prog.Bailed {
				r.fallback.Represent(key)
				continue
			}
			for word := range key {
				key[word] = uint64(records[at+prog.RecordKey+word])
			}
		}
		first = next
	}
	r.end(keys)
}

func (e *evaluator) Estimate(dst []int64, keys []uint64) []int64 {
	r := &e[eval.Estimate]
	if columns := r.begin(keys); columns != nil {
		dst = columns.Estimate(dst, keys)
		r.end(keys)
		return dst
	}
	for first, size := 0, prog.RecordKey+r.width; first*r.width < len(keys); {
		records, next := r.run(keys, first)
		for at := 0; at < len(records); at += size {
			if guess := records[at+prog.RecordValue]; guess != prog.Bailed {
				dst = append(dst, guess)
			} else {
				dst = r.fallback.Estimate(dst, r.key(keys, first+int(records[at+prog.RecordFrom])))
			}
		}
		first = next
	}
	r.end(keys)
	return dst
}
