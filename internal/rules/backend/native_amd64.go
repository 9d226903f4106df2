package backend

import (
	"time"

	"github.com/fewest/fewest/internal/rules/amd64"
)

type nativeProgram = amd64.Program

var compileNative = amd64.Compile

const assemblesQuickly = true

// What it takes to make machine code, roughly.
const toBeginNative, toAssemble = 100 * time.Microsecond, 500 * time.Nanosecond // for each instruction
