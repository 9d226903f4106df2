package engine

import "time"

const (
	// A layer earns all cores with this many states or stored moves, or if it should take longLayer.
	parallelStates = 1 << 13
	parallelMoves  = 1 << 18
	longLayer      = time.Millisecond
	// One that should take shortLayer has them only while that proves quicker, as it does not on a busy machine.
	// The two ways take turns, and the one that was quicker goes on so many times as long.
	shortLayer  = 40 * time.Microsecond
	turnTime    = time.Millisecond
	quickerTurn = 10
	// A layer that makes a table grow by this much is not timed.
	grownTable = 1 << 18
	// No clock decides anything until the search has taken this long.
	earnedTime = 2 * time.Millisecond
)

// A pacer times a search's layers.
type pacer struct {
	spent time.Duration
	paces [2]time.Duration // one worker's for a state, in the last two layers; one alone may have paid for a table's growth

	alone       bool // short layers are not shared in this turn
	turn, other turnTaken
}

type turnTaken struct{ time, states float64 }

// workersFor returns how many workers a layer has earned.
func (b *bfs) workersFor(l *Layer) int {
	if l.size >= parallelStates || !l.isThin() && (b.work >= parallelMoves || b.shares(l.size)) {
		return b.cores
	}
	return 1
}

// shares reports whether a layer of so many states should take long enough to share.
func (p *pacer) shares(states uint64) bool {
	expected := p.expected(states)
	return expected >= longLayer || expected >= shortLayer && !p.alone
}

func (p *pacer) expected(states uint64) time.Duration {
	if p.spent < earnedTime {
		return 0
	}
	return min(p.paces[0], p.paces[1]) * time.Duration(states)
}

// timed records how long some workers took over a layer.
func (p *pacer) timed(states uint64, workers int, took time.Duration) {
	if expected := p.expected(states); expected >= shortLayer && expected < longLayer {
		p.turn = turnTaken{p.turn.time + float64(took), p.turn.states + float64(states)}
		quicker := p.turn.time*p.other.states < p.other.time*p.turn.states
		if p.turn.time >= float64(quickerTurn*turnTime) || p.turn.time >= float64(turnTime) && !quicker {
			p.alone, p.turn, p.other = !p.alone, turnTaken{}, p.turn
		}
	}
	p.spent += took
	p.paces = [2]time.Duration{p.paces[1], took * time.Duration(min(uint64(workers), states)) / time.Duration(max(states, 1))}
}
