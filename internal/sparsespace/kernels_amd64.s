//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Reverses the eight 16-bit values in each half of a register.
DATA reverse<>+0(SB)/8, $0x09080b0a0d0c0f0e
DATA reverse<>+8(SB)/8, $0x0100030205040706
GLOBL reverse<>(SB), RODATA|NOPTR, $16

// TRY sets the lanes of Y where 16 splits leave the value in Y15.
#define TRY(small, large, Y) \
	VPERMQ   $0x4e, large(DI), Y \
	VPSHUFB  Y14, Y, Y           \
	VPXOR    small(SI), Y, Y     \
	VPCMPEQW Y15, Y, Y

// The twin of findGo, for a length that is not 0.
// func findAVX2(small, large []uint16, value uint16) bool
TEXT ·findAVX2(SB), NOSPLIT, $0-57
	MOVQ           small_base+0(FP), SI
	MOVQ           small_len+8(FP), CX
	MOVQ           large_base+24(FP), DI
	MOVWLZX        value+48(FP), AX
	LEAQ           (DI)(CX*2), DI
	VMOVD          AX, X15
	VPBROADCASTW   X15, Y15
	VBROADCASTI128 reverse<>(SB), Y14

loop:
	TRY(0, -32, Y0)
	TRY(32, -64, Y1)
	TRY(64, -96, Y2)
	TRY(96, -128, Y3)
	VPOR      Y1, Y0, Y0
	VPOR      Y3, Y2, Y2
	VPOR      Y2, Y0, Y0
	VPMOVMSKB Y0, AX
	TESTL     AX, AX
	JNZ       done
	ADDQ      $128, SI
	SUBQ      $128, DI
	SUBQ      $64, CX
	JNZ       loop

done:
	VZEROUPPER
	TESTL AX, AX
	SETNE ret+56(FP)
	RET

// The twin of gatherGo.
// func gatherAVX2(sets *[lanes]uint64, codes []uint8, terms []term)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-56
	MOVQ     sets+0(FP), DI
	MOVQ     codes_base+8(FP), SI
	ADDQ     codes_len+16(FP), SI
	MOVQ     terms_base+32(FP), BX
	MOVQ     terms_len+40(FP), CX
	VPXOR    Y0, Y0, Y0
	VPXOR    Y1, Y1, Y1
	VPCMPEQQ Y15, Y15, Y15
	VPSRLQ   $63, Y15, Y15 // 1 in each lane
	TESTQ    CX, CX
	JZ       done

loop:
	MOVL         term_back(BX), AX
	NEGQ         AX
	VPBROADCASTB term_value(BX), X2
	VMOVQ        (SI)(AX*1), X3
	VPXOR        X2, X3, X2
	VPSRLDQ      $4, X2, X3
	VPMOVZXBQ    X2, Y2
	VPMOVZXBQ    X3, Y3
	VPSLLVQ      Y2, Y15, Y2
	VPSLLVQ      Y3, Y15, Y3
	VPOR         Y2, Y0, Y0
	VPOR         Y3, Y1, Y1
	ADDQ         $term__size, BX
	DECQ         CX
	JNZ          loop

done:
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VZEROUPPER
	RET
