package front

import "testing"

func TestEachFunctionOfThePreludeParses(t *testing.T) {
	for name := range preludeFunctions() {
		if got := preludeFunction(name).Name; got != name {
			t.Errorf("%s is parsed as %s", name, got)
		}
	}
}
