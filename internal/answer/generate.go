package answer

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/play"
	"github.com/fewest/fewest/internal/solve"
)

// An Order says which levels to generate. The settings' Limit is how many.
type Order struct {
	Expected Expectations
	Seed     uint64
	// Tries is the most candidates to try; with 0, only those that are drawn at random have a limit.
	Tries uint64
	// Blind draws at random and never climbs.
	Blind bool
	// Progress is told how many levels have been found.
	Progress func(found int, tried uint64)
}

// A Crop is the answer to generate. If it gave up, it has the levels so far.
type Crop struct {
	Status Status     `json:"status"`
	Tried  uint64     `json:"tried"`
	Levels []NewLevel `json:"levels"`
	Reason string     `json:"reason,omitempty"`
	Stats  Stats      `json:"stats"`

	Weighted bool `json:"-"`
	RanOut   bool `json:"-"` // every candidate was tried
}

// A NewLevel is a start that meets the expectations.
type NewLevel struct {
	State   string      `json:"state"`
	Length  int         `json:"length"` // -1 with no solution
	Cost    json.Number `json:"cost,omitempty"`
	Count   string      `json:"count"`
	Picture string      `json:"picture,omitempty"`
}

// A generator is one run of Generate. Its methods halt at a limit, an error, or once it has enough.
type generator struct {
	Order
	*Crop
	ctx      context.Context
	instance *puzzle.Instance
	settings Settings
	stats    control.Stats

	rated, audited Expectations // those that a rating settles, and the rest
	needsSolution  bool
	auditing       sync.Mutex // a notation is for one goroutine
}

var (
	errEnough   = errors.New("there are enough levels")
	errAllTries = errors.New("the tries are used up")
)

// A gaveUp is a limit that has already been worded.
type gaveUp struct{ error }

// Generate finds starts that meet some expectations. An error means bad input; a limit is a Crop.
func Generate(ctx context.Context, p *puzzle.Instance, s Settings, order Order) (*Crop, error) {
	if err := s.check(p); err != nil {
		return nil, err
	}
	g := &generator{
		Order: order, Crop: &Crop{Status: Complete, Levels: []NewLevel{}, Weighted: p.Weighted},
		ctx: ctx, instance: p, settings: s.withPlaces(p.Places), needsSolution: !order.Expected.admitNoSolution(),
	}
	for _, e := range order.Expected {
		if slices.Contains([]string{"length", "cost", "count", "unique"}, e.Key) {
			g.rated = append(g.rated, e)
		} else {
			g.audited = append(g.audited, e)
		}
	}
	began, search := time.Now(), g.fromPlay
	if p.Drafter != nil {
		search = g.fromDrafts
	}
	err := halt.Catch(search)
	g.stats.Elapsed = time.Since(began)
	switch g.Stats, g.RanOut = statsOf(p, g.stats), err == nil; {
	case err == nil || errors.Is(err, errEnough):
	case errors.Is(err, errAllTries):
		g.Status, g.Reason = GaveUp, s.Spell.Sprintf("reached {tries} %d; raise it to go further", g.Tried)
	case errors.As(err, new(gaveUp)):
		g.Status, g.Reason = GaveUp, err.Error()
	case s.WhyStopped(err) != "":
		g.Status, g.Reason = GaveUp, s.WhyStopped(err)
	default:
		return nil, p.Explain(err)
	}
	return g.Crop, nil
}

// fromPlay tries the states that play reaches, in the seed's order. One backward search has rated them all.
func (g *generator) fromPlay() {
	if whyNoStart(g.instance) != "" {
		return
	}
	p, simulator := g.instance, play.New(g.ctx, &g.instance.Problem)
	if simulator.IsGoal(p.Starts) { // a solved puzzle is there to be scrambled
		p = p.From(slices.Concat(p.Starts, simulator.Moves(kernel.FromStart, p.Starts).To))
	}
	audit, err := solve.Audit(g.ctx, p, g.settings.ForSolve(), solve.AuditRequest{Hints: true})
	g.stats = audit.Stats
	halt.If(cmp.Or(err, audit.Limit))
	hints, dice := audit.Hints(g.ctx), rand.New(rand.NewPCG(g.Seed, 0))
	states := memory.Make[int32](g.settings.ForSolve().Budget(), audit.Index.Len())
	for i := range states {
		j := dice.IntN(i + 1)
		states[i], states[j] = states[j], int32(i)
	}
	gaps := map[[2]int64]float64{} // by moves and cost, which most states fail on
	for _, state := range states {
		c := candidate{key: audit.Index.Key(state), Rating: solve.Rating{Moves: -1}}
		if audit.Winnable(state) {
			c.Moves, c.Cost = hints.MovesLeft(state), hints.Left(state).Bound()
		}
		par, known := [2]int64{int64(c.Moves), c.Cost}, false
		if c.gap, known = gaps[par]; !known {
			c.gap = g.gapOf(&c)
			gaps[par] = c.gap
		}
		if c.gap == 0 {
			c.Count = hints.CountFrom(state)
			c.gap = g.gapOf(&c)
		}
		g.take(&c, g.Tries)
	}
}

// A candidate is a start, and how far it is from meeting the expectations.
type candidate struct {
	solve.Rating
	key []uint64
	gap float64
	err error
}

// take counts a candidate, and keeps it if it will do.
func (g *generator) take(c *candidate, mostTries uint64) {
	if g.Tried == mostTries && mostTries > 0 {
		halt.With(errAllTries)
	}
	halt.If(c.err)
	if g.Tried++; g.Tried%64 == 0 {
		halt.IfDone(g.ctx)
		g.Progress(len(g.Levels), g.Tried)
	}
	if c.gap > 0 {
		return
	}
	level := NewLevel{State: g.instance.Format(c.key), Length: c.Moves, Count: c.Count.String()}
	if c.Moves >= 0 {
		level.Cost = costOf(g.instance, c.Cost)
	}
	var err error
	if level.Picture, err = pictureOf(g.ctx, g.instance, c.key); err != nil && g.ctx.Err() == nil {
		halt.With(err)
	}
	if g.Levels = append(g.Levels, level); len(g.Levels) == g.settings.Limit {
		halt.With(errEnough)
	}
}

// gapOf is 0 just if a rated candidate meets every expectation, or without a count, every one of its par.
// Par weighs most, then the count, and last what only an audit tells.
func (g *generator) gapOf(c *candidate) (gap float64) {
	const countWeight, auditWeight = 1.0 / 8, 1.0 / 64
	if c.Moves < 0 && g.needsSolution {
		return math.Inf(1)
	}
	for _, e := range g.rated {
		switch {
		case e.Key == "length":
			gap += e.gap(json.RawMessage(strconv.Itoa(c.Moves)))
		case e.Key == "cost" && c.Moves < 0:
			gap += e.gap(nil)
		case e.Key == "cost":
			gap += e.gap(json.RawMessage(costOf(g.instance, c.Cost)))
		case c.Count == nil:
		case e.Key == "count":
			gap += countWeight * math.Log2(1+e.gap(json.RawMessage(c.Count.String())))
		case !e.holds(json.RawMessage(strconv.FormatBool(c.Count.Cmp(big.NewInt(1)) == 0))):
			gap += countWeight * float64(1+c.Count.BitLen())
		}
	}
	if gap > 0 || c.Count == nil || len(g.audited) == 0 {
		return gap
	}
	audit, _ := json.Marshal(g.audit(c.key))
	for _, e := range g.audited {
		gap += e.gap(valueAt(audit, e.Key))
	}
	return auditWeight * gap / (1 + gap)
}

func (g *generator) audit(start []uint64) *AuditResult {
	g.auditing.Lock()
	defer g.auditing.Unlock()
	p, s := g.instance.From(start), g.settings
	p.BadStart, s.Progress, s.Limit = "", nil, math.MaxInt
	result, err := Audit(g.ctx, p, s)
	if halt.If(err); result.Status == GaveUp {
		halt.With(gaveUp{errors.New(result.Reason)})
	}
	return result
}
