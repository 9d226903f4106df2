package judge

// The cases that a program is tried on, all within the constraints that the problems state.

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A sample is a case of any problem. Its list has dead ends, words, or edges such as "a,b".
type sample struct {
	start, target string
	list          []string
}

// samples reads cases as "START TARGET ITEM...".
func samples(cases ...string) (all []sample) {
	for _, c := range cases {
		fields := strings.Fields(c)
		all = append(all, sample{fields[0], fields[1], fields[2:]})
	}
	return all
}

// A sampler makes one problem's cases.
type sampler struct {
	traps  func() []sample // the smallest first
	random func(*rand.Rand) sample
	valid  func(sample) bool
	encode func(sample) []any
	// plainer, if not nil, lists cases that are like one but have less in their states.
	plainer func(sample) []sample
}

func hasRepeats(list []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(list)))) < len(list)
}

func withLetter(word string, at int, letter byte) string {
	return word[:at] + string(letter) + word[at+1:]
}

// grown returns up to n different states in no order, each a step from the first or from another of them.
func grown(random *rand.Rand, first string, n int, step func(string) string) []string {
	states, reach := []string{first}, 1+random.IntN(1+n*random.IntN(2)) // a short reach makes a chain
	for tries := 0; len(states) <= n && tries < 4*n; tries++ {
		if next := step(states[len(states)-1-random.IntN(min(reach, len(states)))]); !slices.Contains(states, next) {
			states = append(states, next)
		}
	}
	random.Shuffle(len(states)-1, func(i, j int) { states[i+1], states[j+1] = states[j+1], states[i+1] })
	return states[1:]
}

func turned(code string, wheel, by int) string {
	return withLetter(code, wheel, byte('0'+(int(code[wheel]-'0')+by+10)%10))
}

func around(code string) (codes []string) {
	for i := range 8 {
		codes = append(codes, turned(code, i/2, 1-i%2*2))
	}
	return codes
}

var locks = sampler{
	traps: func() []sample {
		return append(samples(
			"0000 0001 0000", "0000 0000 8888", "0000 0001 8888", "0000 0009 8888", "0000 9000 8888", // a dead start, no move, and wrapping
			"0000 0002 0001", "0000 0003 0001", "0000 0003 0002", "0000 0004 0002", "0000 0008 0009", // dead ends where two searches meet
			"0000 0011 0001 0010", "0000 0012 0001 0011", "0000 0111 8888", "0000 1111 8888", // meeting within a layer
			"0000 0202 0201 0101 0102 1212 2002", "0000 5555 8888"),
			sample{"0000", "8888", around("8888")}, sample{"0000", "8888", around("0000")}, // walled in
			sample{"0000", "1100", around("0000")[:7]}, // down to 9, and up to 0 again
			sample{"0000", "5555", around("5555")[1:]},
			sample{"0000", "4555", around("4555")[1:]}) // further than any code is with no dead ends
	},
	random: func(random *rand.Rand) sample {
		s, spread := sample{start: "0000", target: "0000"}, []int{2, 2, 3, 4, 10}[random.IntN(5)]
		for wheel := range 4 {
			s.target = turned(s.target, wheel, random.IntN(spread)*(1-2*random.IntN(2)))
		}
		step := func(code string) string { return around(code)[random.IntN(8)] }
		for _, end := range []string{s.start, s.target} {
			s.list = slices.Concat(s.list, around(end)[:random.IntN(9)], grown(random, end, random.IntN(1<<random.IntN(8)), step))
		}
		s.list = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(s.list))), func(code string) bool { return code == s.target })
		random.Shuffle(len(s.list), func(i, j int) { s.list[i], s.list[j] = s.list[j], s.list[i] })
		return s
	},
	valid:  func(s sample) bool { return s.start == "0000" && len(s.list) > 0 && !slices.Contains(s.list, s.target) },
	encode: func(s sample) []any { return []any{s.list, s.target} },
	plainer: func(s sample) (all []sample) {
		for wheel := range 4 {
			if s.target[wheel] != '0' {
				all = append(all, sample{s.start, withLetter(s.target, wheel, '0'), s.list})
			}
		}
		return all
	},
}

// randomWords returns a start, a target and up to most words near the start, which differ only in some places.
func randomWords(random *rand.Rand, alphabet string, length, most int) sample {
	letters, places := random.Perm(len(alphabet))[:2+random.IntN(3)], random.Perm(length)[:min(length, 2+random.IntN(length))]
	step := func(word string) string {
		return withLetter(word, places[random.IntN(len(places))], alphabet[letters[random.IntN(len(letters))]])
	}
	s := sample{start: strings.Repeat(string(alphabet[letters[0]]), length)}
	for range length {
		s.start = step(s.start)
	}
	s.list = grown(random, s.start, 1+random.IntN(most), step)
	if s.target = step(s.start); len(s.list) > 0 {
		s.target = s.list[random.IntN(len(s.list))]
	}
	for range random.IntN(3) { // this may cut the ladder, or take its end
		if len(s.list) > 1 {
			s.list = s.list[1:]
		}
	}
	if random.IntN(3) == 0 && len(s.list) < most {
		s.list = slices.Insert(s.list, random.IntN(len(s.list)+1), s.start)
	}
	return s
}

func wordArgs(s sample) []any { return []any{s.start, s.target, append([]string{}, s.list...)} }

// meetings are cases on which two searches that take a word at a time, not a layer, first meet on a longer ladder.
// Between them they catch the usual orders of neighbours, and ways to take turns.
func meetings(spell func(string) string) []sample {
	return samples(
		spell("AAA GGA CGA CCA CAA GAA GGA"), spell("AAA GGG CAG CAA GGA CGA GAA GGG"), spell("AAA AGG CAG CAA GGG AGC GAG GAA CCA AGG"))
}

// staircase is a ladder of 51 words with no shortcut: aa, ab, bb, bc and so on.
func staircase() sample {
	s := sample{start: "aa", target: "zz"}
	for c := 'a'; c < 'z'; c++ {
		s.list = append(s.list, string([]rune{c, c + 1}), string([]rune{c + 1, c + 1}))
	}
	return s
}

// ladders makes cases with words of up to a length.
func ladders(longest int) sampler {
	return sampler{
		traps: func() []sample {
			return append(samples(
				"a b b", "a b c", "a z a z", "aa bb ab", "aa bb bb", "aa bb ab bb", "aa bb aa ab bb", // an end that is not listed, or too far
				"aa bb ab ba bb", "aaa bbc baa aba bba bbc", "aaa bbb baa aba aab bba bab abb bbb", // ladders that share a word
				"aa bc ab ac bc", "aaa ccc aab abb bbb cbb ccb ccc aac acc", // a longer way that is met first
				"hit cog hot dot dog lot log cog", "hit cog hot dot dog lot log", "red tax ted tex red tax tad den rex pee"),
				append(meetings(strings.ToLower), staircase())...)
		},
		random: func(random *rand.Rand) sample {
			return randomWords(random, "abcdefghijklmnopqrstuvwxyz", 1+random.IntN(longest), 4<<random.IntN(5))
		},
		valid:  func(s sample) bool { return s.start != s.target && len(s.list) > 0 && !hasRepeats(s.list) },
		encode: wordArgs,
		plainer: func(s sample) (all []sample) {
			for at := 0; at < len(s.start) && len(s.start) > 1; at++ {
				words := append([]string{s.start, s.target}, s.list...)
				for i, word := range words {
					words[i] = word[:at] + word[at+1:]
				}
				all = append(all, sample{words[0], words[1], words[2:]})
			}
			return all
		},
	}
}

var genes = sampler{
	traps: func() []sample {
		return append(samples(
			"AAAAAAAA AAAAAAAC", "AAAAAAAA AAAAAAAC AAAAAAAC", "AAAAAAAA AAAAAAAC AAAAAAAG", "AAAAAAAA AAAAAAAA AAAAAAAA",
			"AAAAAAAA AAAAAACC AAAAAACC", "AAAAAAAA AAAAAACC AAAAAAAC", "AAAAAAAA TAAAAAAG TAAAAAAA TAAAAAAG AAAAAAAA",
			"AAAAAAAA AAAAAACG AAAAAAAC AAAAAAAG AAAAAACG", "AACCGGTT AAACGGTA AACCGGTA AACCGCTA AAACGGTA",
			"AAAAAAAA CCCCCCGG CAAAAAAA CCAAAAAA CCCAAAAA CCCCAAAA CCCCCAAA CCCCCCAA CCCCCCCA CCCCCCCC CCCCCCCG CCCCCCGG"),
			meetings(func(words string) string { return "TTTTT" + strings.ReplaceAll(words, " ", " TTTTT") })...)
	},
	random: func(random *rand.Rand) sample { return randomWords(random, "ACGT", 8, 10) },
	// Accepted solutions differ on a start that is the end, and is not in the bank.
	valid:  func(s sample) bool { return s.start != s.target || slices.Contains(s.list, s.start) },
	encode: wordArgs,
}

const solvedBoard = "123450"

var boards = sampler{
	traps: func() (all []sample) {
		// Solved, nearly so, a blank that must not wrap to the other row, the other parity, and the deepest.
		for _, board := range []string{solvedBoard, "123405", "120453", "123045", "213450", "123540", "412503", "450123"} {
			all = append(all, sample{start: board, target: solvedBoard})
		}
		return all
	},
	random: func(random *rand.Rand) sample {
		tiles := []byte(solvedBoard)
		random.Shuffle(len(tiles), func(i, j int) { tiles[i], tiles[j] = tiles[j], tiles[i] })
		return sample{start: string(tiles), target: solvedBoard}
	},
	valid: func(s sample) bool { return s.target == solvedBoard },
	encode: func(s sample) []any {
		var rows [2][3]int
		for i, tile := range strings.NewReplacer(" ", "", "/", "").Replace(s.start) { // a path has its boards as they are printed
			rows[i/3][i%3] = int(tile - '0')
		}
		return []any{rows}
	},
}

var safes = sampler{
	traps: func() []sample {
		return samples(
			"a b a,b", "a a a,b", "a z a,b", "a c a,b c,b", "a b a,c b,a", "a b a,a a,b", "a a a,b b,a", // one-way edges, and a target that is lacking
			"a c a,b b,a c,a", "a c a,b b,c c,a", "a c a,b b,c a,c", "a c a,c a,b b,c", "a d a,b a,c c,d", "a d a,b a,b b,c c,a c,d",
			"a e a,b a,c b,d d,f f,e c,g g,e",                    // meeting within a layer
			"a e a,b a,c b,e c,d d,e", "a e a,c a,b b,e c,d d,e", // a stack in place of the queue
			"ab ba ab,a a,b b,ba") // names that are not one letter
	},
	random: func(random *rand.Rand) sample {
		nodes, reach := 2+random.IntN(3<<random.IntN(4)), 2+random.IntN(24)
		name := func(node int) string { return fmt.Sprintf("%c", 'a'+node%nodes) }
		s := sample{start: "a", target: name(random.IntN(nodes))}
		for range 1 + random.IntN(3*nodes) {
			from := random.IntN(nodes)
			if edge := name(from) + "," + name(from+random.IntN(reach+1)); !slices.Contains(s.list, edge) {
				s.list = append(s.list, edge)
			}
		}
		return s
	},
	valid: func(s sample) bool {
		return slices.ContainsFunc(s.list, func(edge string) bool { return strings.HasPrefix(edge, s.start+",") })
	},
	encode: func(s sample) []any {
		graph := map[string][]string{}
		for _, edge := range s.list {
			from, to, _ := strings.Cut(edge, ",")
			graph[from] = append(graph[from], to)
		}
		return []any{graph, s.start, s.target}
	},
}
