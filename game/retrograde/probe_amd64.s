//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Buckets are fetched this many keys ahead.
#define AHEAD 24

// BUCKET sets AX to the address of the bucket whose index is in DX. It uses R11.
#define BUCKET \
	MOVQ DX, R11; \
	SHRQ $const_pageShift, R11; \
	LEAQ (R11)(R11*2), R11; \
	MOVQ DX, AX; \
	ANDQ $(const_pageBuckets-1), AX; \
	SHLQ $6, AX; \
	ADDQ (R8)(R11*8), AX

// func probeHomesInAssembly(t *hashTable, keys, cells []uint64, places *[fetchBatch]uint8) int
//
//	BX   t          SI   keys      CX    the key at hand, from -AHEAD
//	R8   t.pages    DI   cells     R9    the count of keys
//	R13  t.slots    R10  places    R15   the count of places
TEXT ·probeHomesInAssembly(SB), NOSPLIT, $0-72
	MOVQ t+0(FP), BX
	MOVQ keys_base+8(FP), SI
	MOVQ keys_len+16(FP), R9
	MOVQ cells_base+32(FP), DI
	MOVQ places+56(FP), R10
	MOVQ hashTable_pages(BX), R8
	MOVQ hashTable_slots(BX), R13
	XORL R15, R15
	MOVQ $-AHEAD, CX

next:
	LEAQ AHEAD(CX), R12
	CMPQ R12, R9
	JGE  fetched

	// Put the home of a key ahead in its cell, and start to fetch it.
	MOVQ       $const_mixFirst, AX
	IMULQ      (SI)(R12*8), AX
	MOVQ       AX, DX
	SHRQ       $32, DX
	XORQ       DX, AX
	MOVQ       $const_mixSecond, DX
	IMULQ      DX, AX
	MULQ       hashTable_buckets(BX)
	MOVQ       DX, (DI)(R12*8)
	BUCKET
	PREFETCHT0 (AX)
	JMP        ready

fetched:
	XORL    AX, AX
	TESTQ   CX, CX
	CMOVQLT AX, CX

ready:
	CMPQ CX, R9
	JHS  step // also while it is negative

	// R11 gets a bit for each slot that has the key.
	MOVQ         (DI)(CX*8), DX
	BUCKET
	MOVQ         (SI)(CX*8), R11
	INCQ         R11
	VMOVQ        R11, X0
	VPBROADCASTQ X0, Y0
	VPCMPEQQ     (AX), Y0, Y1
	VPCMPEQQ     32(AX), Y0, Y2
	VMOVMSKPD    Y1, R11
	VMOVMSKPD    Y2, R12
	SHLL         $4, R12
	ORL          R12, R11
	BZHIQ        R13, R11, R11

	// R12 gets that slot's cell. Whether there is one cannot be predicted, so nothing branches on it.
	TZCNTQ R11, R12
	IMULQ  hashTable_cellBits(BX), R12
	MOVQ   R12, R14
	SHRQ   $6, R14
	ADDQ   R13, R14
	ANDQ   $7, R14
	SHRXQ  R12, (AX)(R14*8), R12
	MOVQ   hashTable_cellBits(BX), R14
	BZHIQ  R14, R12, R12

	// DX becomes the cell, or 0, or stays the home if that is full. Only then is R14 not 0.
	MOVQ    -8(AX)(R13*8), R14
	TESTQ   R14, R14
	CMOVQEQ R14, DX
	TESTQ   R11, R11
	CMOVQNE R12, DX
	MOVL    $0, R12
	CMOVQNE R12, R14
	MOVQ    DX, (DI)(CX*8)

	// List such a key, and start to fetch its next bucket.
	MOVB       CX, (R10)(R15*1)
	TESTQ      R14, R14
	LEAQ       64(AX), R12
	CMOVQNE    R12, AX
	LEAQ       1(R15), R12
	CMOVQNE    R12, R15
	PREFETCHT0 (AX)

step:
	INCQ CX
	CMPQ CX, R9
	JLT  next
	VZEROUPPER
	MOVQ R15, ret+64(FP)
	RET
