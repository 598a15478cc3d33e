//go:build !purego

package domino

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		peelRule = rule{findLeavesAVX2, takeLeavesAVX2, 24}
		floodRule = rule{findBorderAVX2, floodBorderAVX2, 24}
	}
}

//go:noescape
func findLeavesAVX2(board *grid) (busy int)

//go:noescape
func takeLeavesAVX2(board *grid)

//go:noescape
func findBorderAVX2(board *grid) (busy int)

//go:noescape
func floodBorderAVX2(board *grid)
