//go:build unix

#include "textflag.h"

// The code may change any register but SP. Having a frame saves BP, and Go restores R14 after any assembly.
TEXT ·call(SB), NOSPLIT, $8-16
	MOVQ text+0(FP), AX
	MOVQ memory+8(FP), BX
	CALL AX
	RET
