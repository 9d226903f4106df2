package web

import (
	"encoding/json"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/search/control"
)

const (
	// eventCode marks a reply that is not yet the answer.
	eventCode  = http.StatusProcessing
	mostEvents = 1000
	// After the first few, a higher bound is told only so often.
	firstBounds = 100
	boundEvery  = 200 * time.Millisecond
)

// An event is news of a search that is under way.
type event struct {
	Event    string      `json:"event"`
	Bound    json.Number `json:"bound,omitempty"`
	Expanded uint64      `json:"expanded,omitempty"`
	Finding  string      `json:"finding,omitempty"`
}

// events passes news to a client, if it has asked for that.
type events struct {
	tell func(reply)
	told atomic.Int64
}

func (e *events) send(news event) {
	if e.tell != nil && e.told.Add(1) <= mostEvents {
		e.tell(replyOf(eventCode, news))
	}
}

// findings returns a spec's Derived. It is nil if nobody listens, since a listener has even a short search analysed.
func (m *means) findings() func(string) {
	if m.events.tell == nil {
		return nil
	}
	return func(finding string) {
		m.events.send(event{Event: "derived", Finding: finding[:min(len(finding), longestNotice)]})
	}
}

// bounds returns a search's Progress, for costs with so many decimal places.
func (m *means) bounds(places int) func(control.Stats) {
	if m.events.tell == nil {
		return nil
	}
	var last control.Stats
	return func(now control.Stats) {
		if now.Bound > last.Bound && (m.events.told.Load() < firstBounds || now.Elapsed-last.Elapsed >= boundEvery) {
			last = now
			m.events.send(event{Event: "bound", Bound: json.Number(decimal.Number{Digits: now.Bound, Places: places}.String()), Expanded: now.Expanded})
		}
	}
}
