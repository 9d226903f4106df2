package main

import (
	"fmt"
	"strings"
)

// bothEnds shows what the library pays to confirm an answer forwards.
func bothEnds(b *bench) {
	for _, target := range []string{"3421", "342123", "111111110000", "111111111111"} {
		confirming, trusting := b.measure("ends", target, "auto"), b.measure("ends", target, "bidirectional")
		moves, unconfirmed, _ := strings.Cut(confirming.output, " ")
		expect(target, strings.Fields(trusting.output)[0], moves)
		work := fmt.Sprintf("%d wheels, %s moves", len(target), moves)
		if unconfirmed == "true" {
			work += ", too large to confirm"
		}
		b.row(work, timesTheTime(confirming.seconds/trusting.seconds), confirming, trusting)
	}
}
