//go:build unix || windows

#include "textflag.h"

// The code may change any register but SP. Having a frame saves BP, and Go restores R14 and X15 after any assembly.
TEXT ·call(SB), NOSPLIT, $8-32
	MOVQ code+0(FP), AX
	MOVQ memory+8(FP), BX
	MOVQ constants+16(FP), SI
	MOVQ count+24(FP), CX
	CALL AX
	RET
