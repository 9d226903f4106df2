//go:build !amd64

package visited

import "runtime"

// prefetch loads the words of table at positions. No load depends on another,
// so the processor waits for them all at once.
func prefetch(table []uint64, positions []int) {
	var sum uint64
	for _, at := range positions {
		sum += table[at]
	}
	runtime.KeepAlive(sum)
}

// fetch is prefetch for words that may be anywhere, or nil.
func fetch(words []*uint64) {
	var sum uint64
	for _, word := range words {
		if word != nil {
			sum += *word
		}
	}
	runtime.KeepAlive(sum)
}

const searchesLines = false

func findAllByLine([]uint64, []uint64, uint64, *int) { panic("needs searchesLines") }

func findByLine([]uint64, uint64, uint64, int) int { panic("needs searchesLines") }
