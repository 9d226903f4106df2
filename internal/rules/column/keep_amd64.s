#include "textflag.h"

// AX counts the lanes, R9 the values kept, and Y5 gathers the flags.
#define BEGIN \
	MOVQ  dst+0(FP), DI;       \
	MOVQ  values+8(FP), SI;    \
	MOVQ  flags+16(FP), BX;    \
	MOVQ  n+24(FP), CX;        \
	MOVQ  squeezes+32(FP), R8; \
	XORQ  AX, AX;              \
	XORQ  R9, R9;              \
	VPXOR Y5, Y5, Y5

#define END \
	MOVQ         R9, written+40(FP); \
	VEXTRACTI128 $1, Y5, X1;         \
	VPOR         X1, X5, X5;         \
	VPSHUFD      $0x4e, X5, X1;      \
	VPOR         X1, X5, X5;         \
	VPSHUFD      $0xb1, X5, X1;      \
	VPOR         X1, X5, X5;         \
	VMOVD        X5, AX;             \
	MOVL         AX, union+48(FP);   \
	VZEROUPPER

// SQUEEZE leaves in Y0 the values whose flags in Y1 are odd, and in DX how many there are.
#define SQUEEZE(values) \
	VPOR      Y1, Y5, Y5;     \
	VPSLLD    $31, Y1, Y1;    \
	VMOVMSKPS Y1, DX;         \
	VPMOVZXBD (R8)(DX*8), Y2; \
	VPERMD    values, Y2, Y0; \
	POPCNTL   DX, DX

TEXT ·keepNarrow(SB), NOSPLIT, $0-52
	BEGIN

next:
	VMOVDQU      (BX)(AX*4), Y1
	SQUEEZE((SI)(AX*4))
	VEXTRACTI128 $1, Y0, X1
	VPMOVZXDQ    X0, Y0
	VPMOVZXDQ    X1, Y1
	VMOVDQU      Y0, (DI)(R9*8)
	VMOVDQU      Y1, 32(DI)(R9*8)
	ADDQ         DX, R9
	ADDQ         $8, AX
	CMPQ         AX, CX
	JLT          next
	END
	RET

// A wide value is two narrow ones with the same flag, so R9 counts halves until the end.
TEXT ·keepWide(SB), NOSPLIT, $0-52
	BEGIN

next:
	VPMOVZXDQ (BX)(AX*4), Y1
	VPSHUFD   $0xa0, Y1, Y1
	SQUEEZE((SI)(AX*8))
	VMOVDQU   Y0, (DI)(R9*4)
	ADDQ      DX, R9
	ADDQ      $4, AX
	CMPQ      AX, CX
	JLT       next
	SHRQ      $1, R9
	END
	RET
