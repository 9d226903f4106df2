//go:build !amd64

package backend

import (
	"time"

	"github.com/fewest/fewest/internal/rules/wasm"
)

type nativeProgram = wasm.Program

var compileNative = wasm.Compile

const assemblesQuickly = false

// What it takes to make machine code, roughly.
const toBeginNative, toAssemble = 500 * time.Microsecond, time.Microsecond // for each instruction
