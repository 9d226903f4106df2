package visited

const allBits = 1<<64 - 1

// findAll is find for some keys, and replaces their homes, which must run lookAhead past them.
func findAll(table, wanted []uint64, mask uint64, homes []int) {
	if searchesLines {
		prefetch(table, homes[:min(len(wanted), lookAhead)])
		findAllByLine(table, wanted, mask, &homes[0])
		return
	}
	for i, want := range wanted {
		if i%lookAhead == 0 {
			prefetch(table, homes[i:min(i+lookAhead, len(wanted))])
		}
		homes[i] = findPlainly(table, want, mask, homes[i])
	}
}

// find returns the first slot, from a home on, that is empty or has want under a mask.
func find(table []uint64, want, mask uint64, home int) int {
	if searchesLines {
		return findByLine(table, want, mask, home)
	}
	return findPlainly(table, want, mask, home)
}

func findPlainly(table []uint64, want, mask uint64, at int) int {
	for table[at] != 0 && table[at]&mask != want {
		at = (at + 1) & (len(table) - 1)
	}
	return at
}
