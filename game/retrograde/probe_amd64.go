//go:build !purego

package retrograde

import "golang.org/x/sys/cpu"

var hasAssembly = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// probeHomesInAssembly is [hashTable.probeHomes]. It compares a bucket's keys at once, and
// fetches the buckets ahead without waiting for them, which Go cannot.
//
//go:noescape
func probeHomesInAssembly(t *hashTable, keys, cells []uint64, places *[fetchBatch]uint8) int
