package main

// sliceStates races states that hold a slice against a map with string keys.
func sliceStates(b *bench) {
	key, usual := b.measure("crates", "large", "key"), b.measure("crates", "large", "map")
	b.race("Sokoban of 7.6 million states with a `Key`, against a map with the same keys", key, usual)
	b.race("Against a map with keys from `fmt`", key, b.measure("crates", "large", "printed"))
	b.race("With `FromKey` and `Concurrent`, against the first map", b.measure("crates", "large", "concurrent"), usual)
	b.race("0.9 million states with a `Key`, against the first map", b.measure("crates", "medium", "key"), b.measure("crates", "medium", "map"))
	b.race("20,000 solves of 67 states", b.measure("crates", "small", "key"), b.measure("crates", "small", "map"))
	b.race("200,000 solves of 5 states", b.measure("crates", "tiny", "key"), b.measure("crates", "tiny", "map"))
}
