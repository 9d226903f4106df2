package graphfile

import (
	"fmt"
	"strings"
	"testing"
)

var (
	asMatrix     = Options{Format: "matrix"}
	asNeighbours = Options{Format: "neighbours"}
	firstTwo     = Options{Columns: []string{"1", "2"}}
)

// rowsOf fills in a shape with i and i+1, for each i from 1 to n.
func rowsOf(shape string, n int) string {
	var file strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&file, shape, i, i+1)
	}
	return file.String()
}

func TestMatrices(t *testing.T) {
	checkReadings(t, []reading{
		{"names", ",A,B,C\nA,0,1,0\nB,0,0,1\nC,0,0,0\n", Options{}, "A>B B>C", "matrix"},
		{"weights", "km;A;B\nB;2,5;0\nA;0;7\n", weighted, "A>B=7 B>A=2.5", "matrix"},
		{"gaps, under a title", "Roads\n\n,A,B,C\nA,,1,\nB,,,\nC,NA,TRUE,-\n", Options{}, "A>B C>B", "matrix"},
		{"R", "\"a\" \"b\"\n\"a\" 0 3\n\"b\" Inf 0\n", weighted, "a>b=3", "matrix"},
		{"numbers for names", ",1,2,3\n1,0,1,0\n2,0,0,1\n3,0,0,0\n", Options{}, "1>2 2>3", "matrix"},
		{"names above only", "A,B,C\n0,1,0\n0,0,1\n0,0,0\n", Options{}, "A>B B>C", "matrix"},
		{"names beside only", "A 0 1\nB 0 0\n", asMatrix, "A>B", ""},
		{"bare", "0,0,1\n1,0,0\n0,1,0\n", asMatrix, "0>2 1>0 2>1", "from 0"},
		{"its size first", "2\n0 0.0\n1.0 0\n", asMatrix, "1>0", "from 0"},
		{"half", ",A,B,C\nA,0\nB,1,0\nC,1,0,0\n", Options{Direction: Undirected}, "A>B A>C B>A C>A", "matrix"},
	})
	checkRefusals(t, []refusal{
		{"bare", "0,0,1\n1,0,0\n0,1,0\n", Options{}, 1, "--format matrix"},
		{"bare, under its size", "3\n0 4 1\n1 0 0\n0 1 0\n", Options{}, 2, "--format matrix"},
		{"large", strings.Repeat(strings.Repeat("0 1 ", 300)+"\n", 600), Options{}, 1, "--format matrix"},
		{"other names across", ",X,Y\nA,0,1\nB,1,0\n", Options{}, 2, "matrix"},
		{"or pandas' edges", ",0,1\n0,5,6\n1,6,7\n", Options{}, 1, "--format matrix"},
		{"cut off", ",A,B,C\nA,0,1,0\nB,0,0,1\n", Options{}, 3, "square"},
		{"too long", "0 1\n1 0\n1 1\n", asMatrix, 3, "square"},
		{"-1", ",A,B\nA,0,-1\nB,1,0\n", Options{}, 2, "negative"},
		{"0 and Inf", ",A,B\nA,0,Inf\nB,0,0\n", Options{}, 0, "free"},
		{"half", ",A,B,C\nA,0\nB,1,0\nC,1,5,0\n", Options{}, 0, "--undirected"},
		{"--columns", ",A,B\nA,0,1\nB,0,0\n", firstTwo, 0, "--columns"},
	})
}

func TestNeighbours(t *testing.T) {
	checkReadings(t, []reading{
		{"colons", "a: b c\nb: d\nc : d, e\nd:\n", Options{}, "a>b a>c b>d c>d c>e", ""},
		{"brackets", "1: [2, 3]\n2: []\n", Options{}, "1>2 1>3", ""},
		{"spaces in names", "New York: San Jose, Reno\nReno: Las Vegas\n", Options{}, "New York>Reno New York>San Jose Reno>Las Vegas", ""},
		{"quotes", "\"a: 1\": \"b c\" d\n", Options{}, "a: 1>b c a: 1>d", ""},
		{"no colons", "1 2 3\n2 4\n4\n", asNeighbours, "1>2 1>3 2>4", ""},
		{"commas", "a,b c,d\nb c\nd\n", asNeighbours, "a>b c a>d", ""},
		{"glued", "1:2,3\n2:3\n", asNeighbours, "1>2 1>3 2>3", ""},
		{"colons in a table", "Alien: One,Alien: Two\n", Options{}, "Alien: One>Alien: Two", ""},
	})
	checkRefusals(t, []refusal{
		{"ragged", "1 2 3\n2 4\n3 4\n", Options{}, 1, "--format neighbours"},
		{"a short row", "1 2 3\n2 4 3\n3 4\n", Options{}, 3, "--format neighbours"},
		{"words", "a b c\nb d e\n", Options{}, 1, "--format neighbours"},
		{"a ring", "1 2 4\n2 1 3\n3 2 4\n4 1 3\n", Options{}, 1, "--format neighbours"},
		{"a tree", "1 2 3\n2 4 5\n3 6 7\n", Options{}, 1, "--format neighbours"},
		{"three each", "1 2 3 4\n2 5 6 7\n", Options{}, 1, "--format neighbours"},
		{"glued", "1:2,3\n2:3,4\n", Options{}, 1, "--format neighbours"},
		{"weights", "a: b(3) c(4)\n", Options{}, 1, "more than the name"},
		{"bare weights", "a: b 3 c 4\n", Options{}, 1, "more than the name"},
		{"in one cell", "source,target\na,\"b;c\"\nb,d\n", Options{}, 2, "list of neighbours"},
		{"YAML", "a:\n  - b\nb:\n", Options{}, 2, "no colon"},
		{"--weighted", "a: b\n", weighted, 0, "--weighted"},
	})
}

func TestChains(t *testing.T) {
	checkReadings(t, []reading{
		{"each arrow", "a -> b <- c\nc <-> d -- e\n", Options{}, "a>b c>b c>d d>c d>e e>d", ""},
		{"long forms", "a --> b <=== c;\nc <--> d → e # note\nf\n", Options{}, "a>b c>b c>d d>c d>e", ""},
		{"glued", "a->b-c->d\ne--f\n", Options{}, "a>b-c b-c>d e>f f>e", ""},
		{"--directed", "a -- b <- c\n", Options{Direction: Directed}, "a>b c>b", ""},
		{"--undirected", "a -- b\n", Options{Direction: Undirected}, "a>b b>a", ""},
		{"weights", "a -> b 2\nb <-> c: 0.5\n", weighted, "a>b=2 b>c=0.5 c>b=0.5", ""},
		{"spaces in names", "Route 1 -> Route 2\n\"a -> b\" -> (0, 1)\n", Options{}, "Route 1>Route 2 a -> b>(0, 1)", ""},
		{"a column of arrows", "a,->,b,x\nc,<-,b,y\n", Options{Label: "4"}, "a>b:x b>c:y", ""},
		{"arrows in a table's names", "p->x q--y\n", Options{}, "p->x>q--y", ""},
		{"arrows in its labels", "from,to,move\na,b,b -> a\n", Options{}, "a>b", "header"},
	})
	checkRefusals(t, []refusal{
		{"several targets", "a -> b, c\n", Options{}, 1, "more than one node"},
		{"several words", "a -> b c\n", Options{}, 1, "more than one node"},
		{"no arrow", "a -> b\nb -> c\nc d\n", Options{}, 3, "more than one node"},
		{"a label in the arrow", "a -x-> b\n", Options{}, 1, "more than one node"},
		{"in columns", "a,->,b,->,c\n", Options{}, 1, "chains"},
		{"no target", "a -> b\nb -> c\nc ->\n", Options{}, 3, "lacks"},
	})
}

func TestWays(t *testing.T) {
	const gephi = "Source,Target,Type\na,b,Directed\nc,b,Undirected\n"
	checkReadings(t, []reading{
		{"Gephi", gephi, Options{}, "a>b b>c c>b", "both ways"},
		{"--directed", gephi, Options{Direction: Directed}, "a>b c>b", "header"},
		{"oneway", "u,v,oneway,length\n1,2,False,5\n2,3,True,6\n3,4,-1,7\n", weighted, "1>2=5 2>1=5 2>3=6 4>3=7", "both ways"},
		{"no header", "1,2,directed\n3,2,undirected\n", Options{}, "1>2 2>3 3>2", "column 1"},
		{"a type that is a label", "from,to,type\na,b,rail\n", Options{}, "a>b", "header"},
	})
	checkRefusals(t, []refusal{
		{"unknown", gephi + "a,c,sideways\n", Options{}, 4, "--directed"},
		{"reverse_cost", "source,target,cost,reverse_cost\n1,2,1,1\n", Options{}, 1, "reverse_cost"},
	})
}

func TestMarkedNames(t *testing.T) {
	checkReadings(t, []reading{
		{"names", "from,to\n#a,#b\n#b,c\nd,#a\n# e,f\n", Options{}, "#a>#b #b>c d>#a", "begin with #"},
		{"only sources", "%20 a\nb a\n", Options{}, "%20>a b>a", "begin with #"},
		{"all rows", "#a,#b\n#b,#c\n", Options{}, "#a>#b #b>#c", "begin with #"},
		{"neighbours", "a: #b\n#b: c\n", Options{}, "#b>c a>#b", "begin with #"},
		{"chains", "a -> #b\n#b -> c\n", Options{}, "#b>c a>#b", "begin with #"},
		{"an edge switched off", "a,b\n#a,c\nb,c\n", Options{}, "a>b b>c", ""},
		{"remarks", "#my graph\n#!/bin/sh\n#it's \"open\na b\n", Options{}, "a>b", ""},
		{"above numbers", "#nodes 3\n1 2\n#7 3\n2 3\n", Options{}, "1>2 2>3", ""},
		{"a header", "# target,source\nb,a\n", Options{}, "a>b", "header"},
		{"the name of a column", "#,from,to\n1,a,b\n", Options{}, "a>b", "header"},
		{"a numbered row switched off", "id,from,to\n1,a,b\n#2,b,a\n", Options{}, "a>b", "header"},
		{"a target switched off", "to,from\nb,a\n#a,b\n", Options{}, "a>b", "header"},
		{"marked ids", "id,from,to\n#1,a,b\n#2,b,c\n", Options{}, "a>b b>c", "begin with #"},
		{"a word among chains", "#todo\na -> b\n", Options{}, "a>b", ""},
	})
	checkRefusals(t, []refusal{
		{"a marked label", "room,from,to\nhall,a,b\n#general,b,c\n", Options{}, 3, "a comment or a row"},
		{"a bad weight", "a,#b,1\n#b,c,x\n", weighted, 2, "not a number"},
		{"an open quote", "#a \"b\n", asMatrix, 0, "no edges"},
	})
}

func TestLookalikes(t *testing.T) {
	checkRefusals(t, []refusal{
		{"METIS", "% a path\n3 2\n2\n1 3\n2\n", Options{}, 2, "METIS"},
		{"METIS, a ring", "4 4\n2 4\n1 3\n2 4\n1 3\n", Options{}, 1, "METIS"},
		{"METIS, weighted", "3 2 001\n2 7\n1 7 3 8\n2 8\n", Options{}, 1, "METIS"},
		{"GDF", "nodedef>name VARCHAR\na\nedgedef>node1 VARCHAR,node2 VARCHAR\na,a\n", Options{}, 0, "GDF"},
		{"TGF", "1 4\n2 9\n#\n1 2\n", Options{}, 0, "TGF"},
		{"LGL", "# 1\n2 4\n# 2\n3 1\n", Options{}, 0, "LGL"},
		{"LGL, with no weights", "# a\nb\n# c\nd\n", Options{}, 0, "LGL"},
		{"SIF", "a\tpp\tb\nb\tpp\tc\n", Options{}, 1, "SIF"},
		{"SIF of numbers", "1 pp 2\n1 pd 3\n", Options{}, 1, "SIF"},
		{"Mermaid", "graph TD;\n a --> b\n", Options{}, 0, "Mermaid"},
		{"maze", "S . #\n. . E\n", Options{}, 0, "maze"},
		{"maze of digits", "0110\n0010\n", Options{}, 1, "maze"},
		{"tuples", "(0, 0) (0, 1) {}\n", Options{}, 1, "tuple"},
		{"facts", "edge(a,b).\nedge(b,c).\n", Options{}, 1, "tuple"},
		{"sets", "{1, 2}\n{2, 3}\n", Options{}, 1, "tuple"},
		{"a tuple of neighbours", "a = (b, d)\nb = (c, d)\n", Options{}, 1, "tuple"},
		{"tuples with no spaces", "(0,0) (0,1)\n", Options{}, 1, "tuple"},
		{"R, with no quotes", "from to\n1 1 3\n2 3 4\n", Options{}, 1, "--columns 2,3"},
		{"row numbers with no header", "0,a,b\n1,b,c\n", Options{}, 1, "--columns"},
		{"an id first", "id,p,q\n1,5,6\n2,6,7\n", Options{}, 1, "--columns"},
		{"1 and 1.0", "1,2.0\n2,3.0\n", Options{}, 1, "1.0"},
	})
}

func TestLateMisfits(t *testing.T) {
	const n = 40_000
	checkRefusals(t, []refusal{
		{"a long row", rowsOf("%d %d\n", n) + "1 2 3\n", Options{}, n + 1, "neighbours"},
		{"a short row", rowsOf("%d %d 1\n", n) + "1 2\n", Options{}, n + 1, "neighbours"},
		{"a word", rowsOf("a%d a%d 1\n", n) + "a1 pp a2\n", Options{}, n + 1, "a word"},
		{"an arrow", rowsOf("%d %d\n", n) + "1 -> 2\n", Options{}, n + 1, "3 columns"},
		{"a colon", rowsOf("%d %d\n", n) + "1: 2\n", Options{}, n + 1, "colon"},
		{"TGF", rowsOf("%d %d\n", n) + "#\n1 2\n", Options{}, n + 1, "TGF"},
		{"not UTF-8", rowsOf("%d %d\r\n", n) + "1 caf\xe9\r\n", Options{}, n + 1, "UTF-8"},
	})
}

func TestLongLeadIn(t *testing.T) {
	if testing.Short() {
		t.Skip("it is long, and shares no work between cores")
	}
	checkReadings(t, []reading{
		{"empty lines", strings.Repeat("\n", 70_000) + "a,b\n", Options{}, "a>b", ""},
		{"comments", strings.Repeat("# a remark\r\n", 70_000) + "to,from\r\nb,a\r\n", Options{}, "a>b", "line 70001 is a header"},
	})
	checkRefusals(t, []refusal{{"past the limit", strings.Repeat("\n", longestLeadIn) + "a,b\n", Options{}, 0, "16M"}})
}

func TestOtherReadingsThatFit(t *testing.T) {
	lastTwo := Options{Columns: []string{"2", "3"}}
	checkRefusals(t, []refusal{
		{"a matrix in JSON", "[[0,1,0],[0,0,1],[0,0,0]]", Options{}, 0, "matrix"},
		{"neighbours by position", "[[1,2,3],[0,2,3],[0,1,3],[0,1,2]]", Options{}, 0, "--columns 1,2"},
		{"and from 1", "[[2,4],[1,3],[2,4],[1,3]]", Options{}, 0, "position"},
		{"row numbers", "1,10,20\n2,20,30\n3,30,40\n", Options{}, 1, "--columns 2,3"},
		{"row numbers like the nodes", "0 0 1\n1 0 2\n2 1 3\n3 2 3\n", Options{}, 1, "row numbers"},
		{"row numbers and weights", "1,10,20,0.5\n2,20,30,1.5\n", weighted, 1, "row numbers"},
		{"DIMACS edges", "e 1 2\ne 2 3\n", Options{}, 1, "DIMACS"},
		{"DIMACS arcs", "a 1 2 5\na 2 3 5\n", weighted, 1, "DIMACS"},
		{"multiline", "a 1\nb {}\nb 1\nc {}\nc 0\n", Options{}, 0, "multiline"},
		{"multiline with weights", "#\n0 0\n1 1\n0 {'weight': 2, 'x': 1}\n", Options{}, 0, "multiline"},
		{"two separators", "a,b;d\nb,c;e\n", Options{}, 1, "commas could part"},
		{"words in a cell", "a | b d\nb | c d\n", Options{}, 1, "list of neighbours"},
		{"MySQL", "+---+---+\n| s | t |\n+---+---+\n| a | b |\n+---+---+\n", Options{}, 0, "borders"},
		{"psql", " src | dst \n-----+-----\n a   | b\n(1 row)\n", Options{}, 0, "borders"},
		{"a maze with such walls", "+---+---+\n| S |   |\n+---+---+\n", Options{}, 0, "maze"},
	})
	checkReadings(t, []reading{
		{"a path", "0 1 5\n1 2 3\n", Options{}, "0>1 1>2", "--weighted"},
		{"weights like the nodes", "0 1 2\n1 2 1\n2 3 1\n", Options{}, "0>1 1>2 2>3", "--weighted"},
		{"weights asked for", "1,10,20\n2,20,30\n", weighted, "1>10=20 2>20=30", ""},
		{"row numbers settled", "1,10,20\n2,20,30\n", lastTwo, "10>20 20>30", ""},
		{"DIMACS settled", "e 1 2\ne 2 3\n", lastTwo, "1>2 2>3", ""},
		{"three triples", "[[0,1,5],[1,2,3],[0,2,9]]", weighted, "0>1=5 0>2=9 1>2=3", ""},
		{"a ring of pairs", "[[0,1],[1,2],[2,0]]", Options{}, "0>1 1>2 2>0", ""},
		{"JSON settled", "[[1,2],[0,2],[0,1]]", firstTwo, "0>1 0>2 1>2", ""},
		{"commas in names", "Waco,TX;Reno\nTyler,TX;Reno\n", Options{}, "Tyler,TX>Reno Waco,TX>Reno", "semicolons"},
		{"spaces in names", "Paris,Paris Orly\nRome,Rome Ciampino\n", Options{}, "Paris>Paris Orly Rome>Rome Ciampino", ""},
		{"Ctrl-Z", "a,b\r\nb,c\x1a", Options{}, "a>b b>c", ""},
		{"Ctrl-Z on its own line", "a,b\r\n\x1a", Options{}, "a>b", ""},
		{"vis.js", `[{"from":2,"to":1,"arrows":"from"},{"from":2,"to":3,"arrows":"to, from"},{"from":3,"to":4,"arrows":"to"}]`, Options{}, "1>2 2>3 3>2 3>4", ""},
		{"vis.js in full", `[{"from":2,"to":1,"arrows":{"from":{"enabled":true},"to":false}},{"from":2,"to":3,"arrows":{"from":{"enabled":false}}}]`, Options{}, "1>2 2>3", ""},
	})
}

func TestNamesAsProgramsPrintThem(t *testing.T) {
	for _, c := range []struct{ file, asked, written string }{
		{"'a','b'\n", "a", "'a'"},
		{"'a' -> 'b'\n", "b", "'b'"},
		{"0.000000000000000000e+00 1.200000000000000000e+01\n", "12", "1.200000000000000000e+01"},
		{"0.000e+00,1.000e+00\n", "0", "0.000e+00"},
		{"1.0 2.0\n", "2", "2.0"},
	} {
		g, _, err := Read(strings.NewReader(c.file), "file", Options{})
		if err != nil {
			t.Fatal(err)
		}
		if err := g.Doubt(c.written, []string{c.asked}, nil); err == nil || !strings.Contains(err.Error(), c.written) {
			t.Errorf("asking %q for %s gives %v, want a refusal that names %s", c.file, c.asked, err, c.written)
		}
		if err := g.Doubt(c.written, []string{"99"}, nil); err != nil {
			t.Errorf("asking %q for an unknown node gives %v", c.file, err)
		}
	}
}
