//go:build !purego

package sparsespace

import "golang.org/x/sys/cpu"

//go:noescape
func findAVX2(small, large []uint16, value uint16) bool

//go:noescape
func gatherAVX2(sets *[lanes]uint64, codes []uint8, terms []term)

func init() {
	if cpu.X86.HasAVX2 {
		tuned.finder = finder{findAVX2, 6}
		tuned.gather = gatherAVX2
	}
}
