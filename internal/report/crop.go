package report

import (
	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
)

// Crop prints the answer to generate.
func (p *Printer) Crop(c *answer.Crop) {
	for i, level := range c.Levels {
		par := "no solution"
		if level.Length >= 0 {
			par = "par " + answer.Measure(level.Length, level.Cost, c.Weighted) + ", with " + phrase.Grouped(level.Count) + " optimal solution"
		}
		if level.Length >= 0 && level.Count != "1" {
			par += "s"
		}
		p.Line("%s: %s", p.paint(bold, "level "+phrase.Grouped(i+1)), par)
		p.picture(level.Picture)
		p.Line("  %s\n", text.Harmless(level.State))
	}
	found, tried := phrase.Count(len(c.Levels), "level"), phrase.Count(c.Tried, "candidate")
	switch {
	case c.Status == answer.GaveUp:
		p.verdict("gave up", c.Reason)
		p.Line("found so far: %s in %s", found, tried)
	case c.RanOut:
		p.Line("found %s in %s, which are all that there are", found, tried)
	default:
		p.Line("found %s in %s", found, tried)
	}
}
