//go:build !purego

package intset

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		crossOut, mergeChunks = crossOutAMD64, mergeChunksAVX2
	}
}

//go:noescape
func crossOutAMD64(buffer []byte, sievers []siever, end int)

//go:noescape
func mergeChunksAVX2(out *chunk, chunks *[16]*chunk)
