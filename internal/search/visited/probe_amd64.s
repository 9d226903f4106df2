#include "go_asm.h"
#include "textflag.h"

// func prefetch(table []uint64, positions []int)
TEXT ·prefetch(SB), NOSPLIT, $0-48
	MOVQ  table_base+0(FP), AX
	MOVQ  positions_base+24(FP), SI
	MOVQ  positions_len+32(FP), CX
	TESTQ CX, CX
	JZ    done

next:
	MOVQ       (SI), DX
	PREFETCHT0 (AX)(DX*8)
	ADDQ       $8, SI
	DECQ       CX
	JNZ        next

done:
	RET

// FIND moves AX from a line of the table at DI, of R8 slots, to the first slot
// that is Y7 (empty) or has Y0 under the mask Y6.
#define FIND \
line: \
	VMOVDQU   (DI)(AX*8), Y1   \
	VMOVDQU   32(DI)(AX*8), Y2 \
	VPAND     Y6, Y1, Y3       \
	VPAND     Y6, Y2, Y4       \
	VPCMPEQQ  Y0, Y3, Y3       \
	VPCMPEQQ  Y7, Y1, Y1       \
	VPCMPEQQ  Y0, Y4, Y4       \
	VPCMPEQQ  Y7, Y2, Y2       \
	VPOR      Y3, Y1, Y1       \
	VPOR      Y4, Y2, Y2       \
	VMOVMSKPD Y1, BX           \
	VMOVMSKPD Y2, DX           \
	SHLL      $4, DX           \
	ORL       DX, BX           \
	JNZ       found            \
	ADDQ      $8, AX           \
	CMPQ      AX, R8           \
	JLT       line             \
	XORQ      AX, AX           \
	JMP       line             \
found: \
	TZCNTL    BX, BX           \
	ADDQ      BX, AX

// func findByLine(table []uint64, want, mask uint64, home int) int
TEXT ·findByLine(SB), NOSPLIT, $0-56
	MOVQ         table_base+0(FP), DI
	MOVQ         table_len+8(FP), R8
	MOVQ         home+40(FP), AX
	VPBROADCASTQ want+24(FP), Y0
	VPBROADCASTQ mask+32(FP), Y6
	VPXOR        Y7, Y7, Y7
	FIND
	MOVQ         AX, ret+48(FP)
	VZEROUPPER
	RET

// func findAllByLine(table, wanted []uint64, mask uint64, homes *int)
TEXT ·findAllByLine(SB), NOSPLIT, $0-64
	MOVQ         table_base+0(FP), DI
	MOVQ         table_len+8(FP), R8
	MOVQ         wanted_base+24(FP), SI
	MOVQ         wanted_len+32(FP), R9
	VPBROADCASTQ mask+48(FP), Y6
	MOVQ         homes+56(FP), R10
	VPXOR        Y7, Y7, Y7
	XORQ         CX, CX

next:
	MOVQ         (const_lookAhead*8)(R10)(CX*8), AX
	PREFETCHT0   (DI)(AX*8)
	MOVQ         (R10)(CX*8), AX
	VPBROADCASTQ (SI)(CX*8), Y0
	FIND
	MOVQ         AX, (R10)(CX*8)
	INCQ         CX
	CMPQ         CX, R9
	JLT          next
	VZEROUPPER
	RET

// func fetch(words []*uint64)
TEXT ·fetch(SB), NOSPLIT, $0-24
	MOVQ  words_base+0(FP), SI
	MOVQ  words_len+8(FP), CX
	TESTQ CX, CX
	JZ    done

next:
	MOVQ       (SI), DX
	PREFETCHT0 (DX)
	ADDQ       $8, SI
	DECQ       CX
	JNZ        next

done:
	RET
