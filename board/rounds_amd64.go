//go:build !purego

package board

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		peelRule = rule{findLeavesAVX2, takeLeavesAVX2, 24}
		floodRule = rule{findShoreAVX2, floodShoreAVX2, 24}
	}
}

//go:noescape
func findLeavesAVX2(board *grid) (busy int)

//go:noescape
func takeLeavesAVX2(board *grid)

//go:noescape
func findShoreAVX2(board *grid) (busy int)

//go:noescape
func floodShoreAVX2(board *grid)
