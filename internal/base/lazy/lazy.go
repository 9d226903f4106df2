// Package lazy compiles regular expressions when they are first needed, so that no command starts by waiting for them.
package lazy

import (
	"regexp"
	"sync"
)

var compiled sync.Map

// Regexp is regexp.MustCompile, done once for each pattern.
func Regexp(pattern string) *regexp.Regexp {
	known, ok := compiled.Load(pattern)
	if !ok {
		known, _ = compiled.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	return known.(*regexp.Regexp)
}
