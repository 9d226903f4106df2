package draw

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/phrase"
)

const (
	bandHeight = 22
	longestBar = 360
	columnGap  = 18
)

// A summary is a table with a row for each band: its counts, a bar, and the path running down through the bars.
type summary struct {
	canvas
	*answer.Map
	bands  []band
	tops   []float64 // of each band, and then the bottom of the last
	legend []key
}

func summarySVG(m *answer.Map) string {
	s := &summary{Map: m, bands: bandsOf(m), tops: []float64{bandHeight / 2}}
	if len(s.bands) == 0 {
		return page(m, nil, nil, &s.canvas, 0)
	}
	for i, b := range s.bands {
		s.tops = append(s.tops, s.tops[i]+bandHeight*float64(max(1, len(b.steps))))
	}
	total := m.Total()
	x := s.column(margin, "moves", band.distance)
	x = s.counts(x, "states", func(b band) uint64 { return b.States })
	if total.Goals > 0 {
		x = s.counts(x, "goals", func(b band) uint64 { return b.Goals })
	}
	if total.Unwinnable > 0 {
		x = s.counts(x, "unwinnable", func(b band) uint64 { return b.Unwinnable })
	}
	s.bars(x + longestBar/2)
	height := s.tops[len(s.bands)]
	if path := pathOf(m); len(path.States) > 0 {
		frames := framesOf(path)
		s.path(path, x+longestBar/2, frames == nil)
		height = s.strip(path, frames, height, s.right)
	}
	return page(m, summaryNotes(m, s.bands), s.legend, &s.canvas, height)
}

// column writes a cell for each band, flush right, and returns where the next column begins.
func (s *summary) column(x float64, heading string, cell func(band) string) float64 {
	width := textWidth(heading)
	for _, b := range s.bands {
		width = max(width, textWidth(cell(b)))
	}
	s.textBefore(point{x + width, 0}, faintInk, heading)
	for i, b := range s.bands {
		s.textBefore(point{x + width, s.tops[i] + bandHeight/2}, ink, cell(b))
	}
	return x + width + columnGap
}

func (s *summary) counts(x float64, heading string, count func(band) uint64) float64 {
	return s.column(x, heading, func(b band) string {
		switch {
		case !b.counted:
			return "?"
		case count(b) == 0:
			return ""
		}
		return phrase.Grouped(count(b))
	})
}

// bars centres each band's bar on an axis, with the unwinnable states at its two ends.
func (s *summary) bars(axis float64) {
	const thinnest = 2
	open, lost := paint(barFill, "none", 0), paint("url(#hatch)", lostInk, 1)
	largest := slices.MaxFunc(s.bands, func(a, b band) int { return int(a.States) - int(b.States) }).States
	for i, b := range s.bands {
		bar := func(states uint64, style string) {
			width := max(thinnest, longestBar*float64(states)/float64(largest))
			s.rect(point{axis - width/2, s.tops[i] + 2}, width, s.tops[i+1]-s.tops[i]-4, style)
		}
		if b.Unwinnable > 0 {
			bar(b.States, lost)
		}
		if b.States > b.Unwinnable {
			bar(b.States-b.Unwinnable, open)
		}
	}
	swatch := func(name, style string) {
		s.legend = append(s.legend, key{name, func(c *canvas, p point) { c.rect(point{p.x, p.y - 8}, sampleWidth, 16, style) }})
	}
	switch total := s.Total(); {
	case total.Unwinnable == 0:
		swatch("states", open)
	case total.Unwinnable < total.States:
		swatch("winnable", open)
		fallthrough
	default:
		swatch("unwinnable", lost)
	}
}

// path draws a line through the bars, and names its steps to their right.
func (s *summary) path(path answer.Path, axis float64, withStates bool) {
	const sidestep = 14
	heights, moveWidth := map[int]float64{}, 0.0
	for i, b := range s.bands {
		for j, step := range b.steps {
			heights[step] = s.tops[i] + bandHeight*(float64(j)+0.5)
			moveWidth = max(moveWidth, textWidth(stepCaption(path, step)))
		}
	}
	steps, left := slices.Sorted(maps.Keys(heights)), axis+longestBar/2+columnGap
	dots, course := make([]point, len(steps)), make([]string, len(steps))
	for i, step := range steps {
		// A cheapest path can turn back, and must not run over itself.
		if i > 0 && heights[step] < dots[i-1].y || i > 1 && dots[i-1].y < dots[i-2].y {
			axis = min(axis+sidestep, left-columnGap)
		}
		dots[i] = point{axis, heights[step]}
		course[i] = dots[i].String()
	}
	s.text(point{left, 0}, faintInk, "optimal path")
	s.line("M"+strings.Join(course, " L"), trailStroke, "")
	for i, step := range steps {
		at := dots[i]
		s.line(fmt.Sprintf("M%v H%.0f", at, left-6), leaderStroke, "")
		s.dot(at, marks{start: step == 0, goal: step == len(path.Moves)})
		s.text(point{left, at.y}, pathInk, stepCaption(path, step))
		if withStates {
			s.text(point{left + moveWidth + columnGap, at.y}, ink, oneLine(path, step))
		}
	}
	dotKey := func(name string, m marks) key {
		return key{name, func(c *canvas, p point) { c.dot(point{p.x + sampleWidth - 8, p.y}, m) }}
	}
	s.legend = append(s.legend, dotKey("start", marks{start: true}), dotKey("goal", marks{goal: true}), lineKey("optimal path", trailStroke))
}

// oneLine returns a step's picture if it is a single line, and otherwise its state.
func oneLine(path answer.Path, step int) string {
	if path.Pictures != nil {
		if l := pictureLabel(path.Pictures[step]); len(l) == 1 {
			return l[0]
		}
	}
	return clip(path.States[step], 2*widestLabel)
}

const (
	trailStroke  stroke = `stroke="` + pathInk + `" stroke-width="3"`
	leaderStroke stroke = `stroke="` + moveInk + `" stroke-dasharray="1 4"`
)

// dot draws a state that has no room for a box.
func (c *canvas) dot(p point, m marks) {
	circle := func(radius int, style string) {
		c.put(`<circle cx="%.0f" cy="%.0f" r="%d" %s/>`, p.x, p.y, radius, style)
	}
	if m.goal {
		circle(8, paint("#fff", goalInk, 2))
		circle(4, paint(goalInk, goalInk, 1))
	} else {
		circle(4, paint(pathInk, "#fff", 1))
	}
	if m.start {
		c.startMark(point{p.x - 6, p.y})
	}
}
