package answer

// A start function is a tree of choices. It is drawn from at random, until that has taken a fair part
// of what listing it would. Where draws do not hit, each of several climbers varies the choices of its
// best candidate. They have their own dice and are heard in turn, so the workers make no difference.

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/visited"
	"github.com/fewest/fewest/internal/solve"
)

const (
	climbers = 16
	// The steps that each takes in a round double up to this.
	longestRound = 32
	// A climber draws so many times before it climbs, and begins again after so many steps with no gain.
	freshDraws, patience = 64, 4096
	// The choices are listed once one in so many has been drawn, or after so many draws that gave nothing new.
	drawnShare, mostBarren = 4, 1 << 16
	// UsualTries is the limit on candidates that are drawn. Ten times as many may be listed.
	UsualTries = 100_000
)

// A pick is one choice: which item, of how many.
type pick struct{ at, of int }

// A workshop is what one worker keeps from candidate to candidate.
type workshop struct {
	draft puzzle.Drafter
	rater *solve.Rater
}

type drafting struct {
	*generator
	workshops []*workshop
	tried     *visited.Index
}

func (g *generator) fromDrafts() {
	d := &drafting{g, make([]*workshop, control.Cores(g.settings.Workers)), visited.NewIndex(g.settings.ForSolve().Budget(), &g.instance.Space)}
	g.stats.Engine = "tally"
	d.draw()
	d.list()
}

func (d *drafting) workshop(worker int) *workshop {
	if p := d.instance; d.workshops[worker] == nil {
		d.workshops[worker] = &workshop{p.Drafter(d.ctx), solve.NewRater(d.ctx, p, &p.Problem, d.settings.ForSolve())}
	}
	return d.workshops[worker]
}

// measure rates a start. What stops it is kept for the candidate's turn.
func (d *drafting) measure(w *workshop, c *candidate) {
	c.err = halt.Catch(func() {
		var err error
		c.Rating, err = w.rater.Rate(c.key)
		halt.If(cmp.Or(err, c.Limit))
		c.gap = d.gapOf(c)
	})
}

// start returns the one that some choices make, or nil.
func (d *drafting) start(w *workshop, choose func(of int) int) []uint64 {
	if key := w.draft(choose); key != nil && !isAvoided(d.instance, key) {
		return key
	}
	return nil
}

// isFresh reports whether a start is met for the first time.
func (d *drafting) isFresh(key []uint64) bool {
	known := d.tried.Len()
	return int(d.tried.Add(nil, key)[0]) == known
}

func (d *drafting) hear(c *candidate, usualTries uint64) {
	d.stats.Seen, d.stats.Expanded = d.stats.Seen+c.Stats.Seen, d.stats.Expanded+c.Stats.Expanded
	d.take(c, cmp.Or(d.Tries, usualTries))
}

// draw goes on until the rest are better listed.
func (d *drafting) draw() {
	all := make([]climber, climbers)
	for i := range all {
		all[i] = climber{dice: rand.New(rand.NewPCG(d.Seed, uint64(i))), gap: math.Inf(1)}
	}
	draws, barren, ways := 0, 0, 1.0
	for steps := 1; float64(draws)*drawnShare < ways && barren < mostBarren; steps = min(2*steps, longestRound) {
		halt.Share(len(d.workshops), len(all), func(worker, i int) bool {
			all[i].round(d, d.workshop(worker), steps)
			return true
		})
		draws, barren = draws+steps*len(all), barren+steps*len(all)
		var ended error // the levels that were found in time still count
		for i := range all {
			for _, c := range all[i].found {
				if c.err != nil && d.ctx.Err() != nil {
					ended = c.err
				} else if c.err != nil || d.isFresh(c.key) {
					barren = 0
					d.hear(&c, UsualTries)
				}
			}
			ways = max(ways, all[i].ways)
		}
		halt.If(ended)
	}
}

// list tries the starts that have not been drawn, in the order of their choices.
func (d *drafting) list() {
	var picks []pick
	for more := true; more; {
		var batch []candidate
		for ; more && len(batch) < climbers*longestRound; more = len(picks) > 0 {
			made := 0
			key := d.start(d.workshop(0), func(of int) int {
				if made++; made > len(picks) {
					picks = append(picks, pick{0, of})
				}
				return picks[made-1].at
			})
			if key != nil && d.isFresh(key) {
				batch = append(batch, candidate{key: key})
			}
			picks = nextPicks(picks)
		}
		halt.Share(len(d.workshops), len(batch), func(worker, i int) bool {
			d.measure(d.workshop(worker), &batch[i])
			return true
		})
		for i := range batch {
			d.hear(&batch[i], 10*UsualTries)
		}
	}
}

// nextPicks returns the beginning of the next way to choose, which is empty after the last.
func nextPicks(picks []pick) []pick {
	for ; len(picks) > 0; picks = picks[:len(picks)-1] {
		if last := &picks[len(picks)-1]; last.at+1 < last.of {
			last.at++
			break
		}
	}
	return picks
}

type climber struct {
	dice *rand.Rand
	// Its best candidate, and the steps since it began and since it gained.
	picks        []pick
	key          []uint64
	gap          float64
	age, stalled int

	found []candidate // in this round
	ways  float64     // the most that any of its draws suggests there are
}

func (c *climber) round(d *drafting, w *workshop, steps int) {
	c.found = c.found[:0]
	err := halt.Catch(func() {
		for range steps {
			c.step(d, w)
		}
	})
	if err != nil {
		c.found = append(c.found, candidate{err: err})
	}
}

func (c *climber) step(d *drafting, w *workshop) {
	var model, picks []pick
	if c.age, c.stalled = c.age+1, c.stalled+1; c.age > freshDraws && !d.Blind {
		model = c.varied()
	}
	ways := 1.0
	next := candidate{key: d.start(w, func(of int) int {
		p := pick{c.dice.IntN(of), of}
		if len(picks) < len(model) && model[len(picks)].at < of {
			p.at = model[len(picks)].at
		}
		picks, ways = append(picks, p), ways*float64(of)
		return p.at
	})}
	if c.ways = max(c.ways, ways); next.key != nil && !slices.Equal(next.key, c.key) {
		d.measure(w, &next)
		halt.If(next.err)
		if c.found = append(c.found, next); next.gap < c.gap {
			c.stalled = 0
		}
		if next.gap <= c.gap && !math.IsInf(next.gap, 1) { // an equal one crosses a plateau
			c.picks, c.key, c.gap = picks, next.key, next.gap
		}
	}
	if c.gap == 0 || c.stalled > patience { // so that levels are not near copies of each other
		c.picks, c.key, c.gap, c.age, c.stalled = nil, nil, math.Inf(1), 0, 0
	}
}

// varied returns the best candidate's choices, with a few drawn again or exchanged.
func (c *climber) varied() []pick {
	picks := slices.Clone(c.picks)
	for again := len(picks) > 0; again; again = c.dice.IntN(2) == 0 {
		a, b := &picks[c.dice.IntN(len(picks))], &picks[c.dice.IntN(len(picks))]
		if a.of == b.of && c.dice.IntN(4) == 0 {
			*a, *b = *b, *a
		} else {
			a.at = c.dice.IntN(a.of)
		}
	}
	return picks
}
