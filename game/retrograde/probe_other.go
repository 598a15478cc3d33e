//go:build !amd64 || purego

package retrograde

const hasAssembly = false

func probeHomesInAssembly(t *hashTable, keys, cells []uint64, places *[fetchBatch]uint8) int {
	return t.probeHomes(keys, cells, places)
}
