package amd64

import (
	"runtime"
	"unsafe"
)

// A text is code that the processor may run. Its pages are never both writable and executable.
//
// The code uses no stack and calls nothing, and Go does not preempt it, so each run must be short.
type text struct{ code []byte }

func newText(code []byte) (*text, error) {
	pages, err := mapPages(len(code))
	if err != nil {
		return nil, err
	}
	t := &text{pages}
	runtime.AddCleanup(t, unmapPages, pages)
	copy(pages, code)
	return t, makeExecutable(pages)
}

// run calls the code at an offset, with its arguments in RBX, RSI and RCX.
func (t *text) run(entry int, memory, constants []int64, count int) {
	call(&t.code[entry], unsafe.SliceData(memory), unsafe.SliceData(constants), count)
	runtime.KeepAlive(t)
}
