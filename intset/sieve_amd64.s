//go:build !purego

// The twins of the loops in sieve.go, which say what they do.

#include "go_asm.h"
#include "textflag.h"

// func crossOutAMD64(buffer []byte, sievers []siever, end int)
TEXT ·crossOutAMD64(SB), NOSPLIT, $0-56
	MOVQ  buffer_base+0(FP), DI
	MOVQ  sievers_base+24(FP), SI
	MOVQ  sievers_len+32(FP), CX
	MOVQ  end+48(FP), DX
	ADDQ  DI, DX
	TESTQ CX, CX
	JZ    done

nextPrime:
	MOVL siever_prime(SI), BX
	MOVL siever_next(SI), AX
	ADDQ DI, AX
	CMPQ AX, DX
	JAE  crossed
	MOVL (siever_offsets+0)(SI), R8
	MOVL (siever_offsets+4)(SI), R9
	MOVL (siever_offsets+8)(SI), R10
	MOVL (siever_offsets+12)(SI), R11
	MOVL (siever_offsets+16)(SI), R12
	MOVL (siever_offsets+20)(SI), R13
	MOVL (siever_offsets+24)(SI), R14
	MOVL (siever_offsets+28)(SI), R15

round:
	ORB  $0x01, (AX)(R8*1)
	ORB  $0x02, (AX)(R9*1)
	ORB  $0x04, (AX)(R10*1)
	ORB  $0x08, (AX)(R11*1)
	ORB  $0x10, (AX)(R12*1)
	ORB  $0x20, (AX)(R13*1)
	ORB  $0x40, (AX)(R14*1)
	ORB  $0x80, (AX)(R15*1)
	ADDQ BX, AX
	CMPQ AX, DX
	JB   round
	SUBQ DI, AX
	MOVL AX, siever_next(SI)

crossed:
	ADDQ $siever__size, SI
	DECQ CX
	JNZ  nextPrime

done:
	RET

// MERGE takes 128 bytes from chunk i, at the offset in AX.
#define MERGE(i) \
	MOVQ (8*i)(SI), BX        \
	VPOR 0(BX)(AX*1), Y0, Y0  \
	VPOR 32(BX)(AX*1), Y1, Y1 \
	VPOR 64(BX)(AX*1), Y2, Y2 \
	VPOR 96(BX)(AX*1), Y3, Y3

// func mergeChunksAVX2(out *chunk, chunks *[16]*chunk)
TEXT ·mergeChunksAVX2(SB), NOSPLIT, $0-16
	MOVQ out+0(FP), DI
	MOVQ chunks+8(FP), SI
	XORL AX, AX

loop:
	VPXOR   Y0, Y0, Y0
	VPXOR   Y1, Y1, Y1
	VPXOR   Y2, Y2, Y2
	VPXOR   Y3, Y3, Y3
	MERGE(0); MERGE(1); MERGE(2); MERGE(3)
	MERGE(4); MERGE(5); MERGE(6); MERGE(7)
	MERGE(8); MERGE(9); MERGE(10); MERGE(11)
	MERGE(12); MERGE(13); MERGE(14); MERGE(15)
	VMOVDQU Y0, 0(DI)(AX*1)
	VMOVDQU Y1, 32(DI)(AX*1)
	VMOVDQU Y2, 64(DI)(AX*1)
	VMOVDQU Y3, 96(DI)(AX*1)
	ADDQ    $128, AX
	CMPQ    AX, $const_chunkBytes
	JB      loop
	VZEROUPPER
	RET
