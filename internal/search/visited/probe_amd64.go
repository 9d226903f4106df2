package visited

import "golang.org/x/sys/cpu"

// prefetch starts loading the words of table at positions, without waiting.
//
//go:noescape
func prefetch(table []uint64, positions []int)

var searchesLines = cpu.X86.HasAVX2

// fetch is prefetch for words that may be anywhere, or nil.
//
//go:noescape
func fetch(words []*uint64)

//go:noescape
func findAllByLine(table, wanted []uint64, mask uint64, homes *int)

//go:noescape
func findByLine(table []uint64, want, mask uint64, home int) int
