package halt

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"
	"time"
)

func TestSharedPartsAreDoneOnceAndEndWithTheCall(t *testing.T) {
	errHalted, crew, random := errors.New("halted"), new(Crew), rand.New(rand.NewPCG(1, 2))
	for round := range 2000 {
		workers, parts, share := 1+random.IntN(4), random.IntN(20), crew.Share
		if round%5 == 0 {
			share = Share
		}
		if round%100 == 0 {
			time.Sleep(2 * wakeTime)
		}
		last, halts := random.IntN(2*parts+1), random.IntN(2) == 0
		done, busy, whole := make([]int, parts), make([]atomic.Bool, workers), false
		err := Catch(func() {
			whole = share(workers, parts, func(worker, part int) bool {
				if busy[worker].Swap(true) {
					t.Errorf("worker %d is two goroutines", worker)
				}
				defer busy[worker].Store(false)
				runtime.Gosched()
				if done[part]++; part == last && halts {
					With(errHalted)
				}
				return part != last
			})
		})
		if whole != (last >= parts) || errors.Is(err, errHalted) != (last < parts && halts) {
			t.Fatalf("round %d: %v, %v after stopping at part %d of %d", round, whole, err, last, parts)
		}
		for part, times := range done {
			if times > 1 || times == 0 && part <= last {
				t.Fatalf("round %d: part %d was done %d times", round, part, times)
			}
		}
	}
}
