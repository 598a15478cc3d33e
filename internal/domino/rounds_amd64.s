//go:build !purego

// The twins of the loops in rounds.go, which say what they do.

#include "go_asm.h"
#include "textflag.h"

// START takes the grid in DI. It sets AX to the first word's index, CX to the
// end, and SI to the plane whose neighbours are read. R8 and R9 are that plane
// moved by a row, up and down. BX is the walls, or 0.
#define START(plane) \
	MOVQ grid_stride(DI), AX \
	MOVQ grid_end(DI), CX    \
	MOVQ plane(DI), SI       \
	LEAQ (SI)(AX*8), R9      \
	LEAQ (SI)(SI*1), R8      \
	SUBQ R9, R8              \
	MOVQ grid_first(DI), AX  \
	MOVQ grid_walls(DI), BX

// AROUND loads four words into Y0, and what is left of them, right of them,
// above and below into Y1 to Y4.
#define AROUND \
	VMOVDQU (SI)(AX*8), Y0   \
	VMOVDQU -8(SI)(AX*8), Y3 \
	VMOVDQU 8(SI)(AX*8), Y4  \
	VPSLLQ  $1, Y0, Y1       \
	VPSRLQ  $1, Y0, Y2       \
	VPSRLQ  $63, Y3, Y3      \
	VPSLLQ  $63, Y4, Y4      \
	VPOR    Y3, Y1, Y1       \
	VPOR    Y4, Y2, Y2       \
	VMOVDQU (R8)(AX*8), Y3   \
	VMOVDQU (R9)(AX*8), Y4   \
	TESTQ   BX, BX           \
	JEQ     unwalled         \
	VMOVDQU (BX)(AX*8), Y5   \
	VPANDN  Y3, Y5, Y3       \
	VPAND   Y4, Y5, Y4       \
unwalled:

#define NEXT(loop) \
	ADDQ $4, AX \
	CMPQ AX, CX \
	JLT  loop

// FRONT stores Y0 in the front, which is in DX, and takes one from a lane of
// Y14 for each word that is empty. Y13 is zero.
#define FRONT \
	VMOVDQU  Y0, (DX)(AX*8) \
	VPCMPEQQ Y13, Y0, Y0    \
	VPADDQ   Y0, Y14, Y14

// BUSY sets AX to the number of words that were not empty.
#define BUSY \
	VEXTRACTI128 $1, Y14, X0         \
	VPADDQ       X0, X14, X0         \
	VMOVQ        X0, BX              \
	VPEXTRQ      $1, X0, CX          \
	SUBQ         grid_first(DI), AX  \
	ADDQ         BX, AX              \
	ADDQ         CX, AX

// func findLeavesAVX2(board *grid) (busy int)
TEXT ·findLeavesAVX2(SB), NOSPLIT, $0-16
	MOVQ  board+0(FP), DI
	START(grid_live)
	MOVQ  grid_front(DI), DX
	VPXOR Y13, Y13, Y13
	VPXOR Y14, Y14, Y14

loop:
	AROUND
	VPAND  Y1, Y2, Y5
	VPAND  Y3, Y4, Y6
	VPOR   Y5, Y6, Y5 // two opposite neighbours
	VPXOR  Y1, Y2, Y1
	VPXOR  Y3, Y4, Y3
	VPXOR  Y1, Y3, Y1 // an odd number
	VPANDN Y1, Y5, Y1
	VPAND  Y1, Y0, Y0
	FRONT
	NEXT(loop)
	BUSY
	MOVQ   AX, busy+8(FP)
	VZEROUPPER
	RET

// func takeLeavesAVX2(board *grid)
TEXT ·takeLeavesAVX2(SB), NOSPLIT, $0-8
	MOVQ board+0(FP), DI
	START(grid_front)
	MOVQ grid_live(DI), R10
	MOVQ grid_free(DI), R11
	MOVQ grid_vert(DI), R12
	MOVQ grid_back(DI), R13

loop:
	AROUND
	VMOVDQU (R10)(AX*8), Y7
	VPOR    Y1, Y2, Y5
	VPOR    Y3, Y4, Y6
	VPOR    Y5, Y6, Y6
	VPAND   Y7, Y6, Y6          // taken
	VPANDN  Y6, Y5, Y5
	VPOR    (R12)(AX*8), Y5, Y5
	VMOVDQU Y5, (R12)(AX*8)     // vert
	VPANDN  Y3, Y2, Y3
	VPOR    Y1, Y3, Y3
	VPAND   Y6, Y3, Y3
	VPOR    (R13)(AX*8), Y3, Y3
	VMOVDQU Y3, (R13)(AX*8)     // back
	VPANDN  (R11)(AX*8), Y6, Y5
	VMOVDQU Y5, (R11)(AX*8)     // free
	VPOR    Y6, Y0, Y0
	VPANDN  Y7, Y0, Y0
	VMOVDQU Y0, (R10)(AX*8)     // live
	NEXT(loop)
	VZEROUPPER
	RET

// func findBorderAVX2(board *grid) (busy int)
TEXT ·findBorderAVX2(SB), NOSPLIT, $0-16
	MOVQ  board+0(FP), DI
	START(grid_outer)
	MOVQ  grid_front(DI), DX
	MOVQ  grid_open(DI), R10
	MOVQ  grid_inner(DI), R11
	VPXOR Y13, Y13, Y13
	VPXOR Y14, Y14, Y14

loop:
	AROUND
	VPOR    Y1, Y2, Y1
	VPOR    Y3, Y4, Y3
	VPOR    Y1, Y3, Y1
	VMOVDQU (R11)(AX*8), Y0
	VPANDN  (R10)(AX*8), Y0, Y0
	VPAND   Y1, Y0, Y0
	FRONT
	NEXT(loop)
	BUSY
	MOVQ    AX, busy+8(FP)
	VZEROUPPER
	RET

// func floodBorderAVX2(board *grid)
TEXT ·floodBorderAVX2(SB), NOSPLIT, $0-8
	MOVQ board+0(FP), DI
	START(grid_front)
	MOVQ grid_open(DI), DX
	MOVQ grid_outer(DI), R10
	MOVQ grid_inner(DI), R11
	MOVQ grid_vert(DI), R12
	MOVQ grid_back(DI), R13

loop:
	AROUND
	VMOVDQU (R13)(AX*8), Y5
	VPAND   Y5, Y1, Y1
	VPANDN  Y2, Y5, Y2
	VPOR    Y1, Y2, Y1          // level
	VPAND   Y5, Y3, Y3
	VPANDN  Y4, Y5, Y4
	VPOR    Y3, Y4, Y3          // upright
	VMOVDQU (R12)(AX*8), Y5
	VPAND   Y5, Y3, Y3
	VPANDN  Y1, Y5, Y1
	VPOR    Y1, Y3, Y1
	VPAND   (DX)(AX*8), Y1, Y1
	VPOR    (R10)(AX*8), Y1, Y1
	VMOVDQU Y1, (R10)(AX*8)     // outer
	VPOR    (R11)(AX*8), Y0, Y0
	VMOVDQU Y0, (R11)(AX*8)     // inner
	NEXT(loop)
	VZEROUPPER
	RET
