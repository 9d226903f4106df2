package puzzle_test

import (
	"strings"
	"testing"

	"github.com/fewest/fewest/internal/puzzle"
)

// In these packs | ends a line. A level is given as its title, = and its rows.
var packs = []struct{ name, sample, pack, want string }{
	{"comments before", "#@#", "; A pack|; by me|| |; 1|'Duh!'||#1#|# #||; 2|#2#|; 3|#3#", "1=#1#/# #, 2=#2#, 3=#3#"},
	{"comments after", "#@#", "; A pack||#1#|; one||#2#|; two", "one=#1#, two=#2#"},
	{"comments apart and after", "#@#", "#1#||; one||#2#||; two", "one=#1#, two=#2#"},
	{"only a heading", "#@#", "; A pack||#1#||#2#||; the end", "=#1#, =#2#"},
	{"titles after", "#@#", "Title: A pack|Author: me||#1#|Title: one|Par: 3||#2#||Title: two", "one=#1#, two=#2#"},
	{"titles before", "#@#", "; 1|Title:one|#1#||Title: two||#2#|Author: me", "one=#1#, two=#2#"},
	{"bare names", "#@#", "Made by hand.|Enjoy!||Level 1|#1#||2|  #2#", "Level 1=#1#, 2=  #2#"},
	{"keys in rows", "#@#", "#a.b.A#|#abcde#||S..#|...G", "=#a.b.A#/#abcde#, =S..#/...G"},
	{"no walls", "S #G", "Open field|S  | # |k G||GS|  #", "Open field=S  / # /k G, =GS/  #"},
	{"letters", "AAB.", "Two jams.||aabc|.xxc||Hard one|AABC|DXXC", "=aabc/.xxc, Hard one=AABC/DXXC"},
	{"words", "red blue", "Tubes to sort.||red blue|blue red||red red", "=red blue/blue red, =red red"},
	{"rows like keys", "A: 1 2", "Title: one|A: 1|B: 2", "one=A: 1/B: 2"},
	{"rulers and headings", "#@#|###", "::::::|:: A pack||## One||#1#||-----||## Two|#2#|---", "One=#1#, Two=#2#/---"},
}

func TestReadBoards(t *testing.T) {
	for _, c := range packs {
		var got []string
		for _, level := range puzzle.ReadBoards(strings.ReplaceAll(c.pack, "|", "\n"), strings.Split(c.sample, "|")) {
			got = append(got, level.Title+"="+strings.ReplaceAll(level.Value, "\n", "/"))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", c.name, strings.Join(got, ", "), c.want)
		}
	}
}

func FuzzPack(f *testing.F) {
	for _, c := range packs {
		f.Add(strings.ReplaceAll(c.pack, "|", "\n"), c.sample)
	}
	f.Fuzz(func(t *testing.T, pack, sample string) {
		for _, level := range puzzle.ReadBoards(pack, []string{sample}) {
			if strings.TrimSpace(level.Value) == "" || !strings.Contains(pack, level.Value) {
				t.Errorf("%q is no board of %q", level.Value, pack)
			}
		}
	})
}
