package decimal

import "testing"

func TestParse(t *testing.T) {
	for typed, want := range map[string]string{
		"0": "0", "-0.0": "0", "+12": "12", "1200": "1200", "0.10": "0.1", ".5": "0.5", "5.": "5", "1.05e2": "105", "25E-4": "0.0025",
		"9223372036854775807": "9223372036854775807", "1.000000000000000000000000": "1", "0.000000000000000000000001": "0.000000000000000000000001",
		"9223372036854775808": ErrRange.Error(), "1e19": ErrRange.Error(), "-1": ErrNegative.Error(),
		"": ErrSyntax.Error(), ".": ErrSyntax.Error(), "1e": ErrSyntax.Error(), "1.2.3": ErrSyntax.Error(), "inf": ErrSyntax.Error(),
	} {
		n, err := Parse(typed)
		got := ""
		if err != nil {
			got = err.Error()
		} else {
			got = n.String()
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
}

func TestAppend(t *testing.T) {
	for digits := int64(0); digits < 1e10; digits += 1 + digits/9973 {
		for _, n := range []Number{{digits, 0}, {99999999 - digits%1e8, 0}, {digits, 2}} {
			if got := string(n.Append([]byte("x"))); got != "x"+n.String() {
				t.Fatalf("got %s for %v", got, n)
			}
		}
	}
}
