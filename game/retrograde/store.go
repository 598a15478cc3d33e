package retrograde

import (
	"iter"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/zermelo/zermelo/internal/memory"
)

// A store holds the cells of the positions that are solved.
type store interface {
	// get returns a position's cell, or unsolved.
	get(key uint64) uint64
	// all yields each key that has a cell, and the cell.
	all() iter.Seq2[uint64, uint64]
}

// A table is a store that several goroutines may fill at once. It works on many keys in
// a call, so that their cache misses overlap.
type table interface {
	store
	// lookup sets cells[i] to the cell of keys[i].
	lookup(keys, cells []uint64)
	// put sets some cells, and returns how many were new. A key's cell never changes.
	put(keys, cells []uint64) (int, error)
}

// An array has a cell for every key of a layout.
type array struct {
	words    []uint64
	size     uint64
	cellBits uint
	perWord  uint // the logarithm of the cells in a word
}

func newArray(size uint64, cellBits uint) (*array, error) {
	words, err := memory.Make[uint64](int(size/uint64(64/cellBits) + 1))
	if err != nil {
		return nil, err
	}
	return arrayIn(words, size, cellBits), nil
}

func arrayIn(words []uint64, size uint64, cellBits uint) *array {
	perWord := uint(bits.TrailingZeros(64 / cellBits))
	return &array{words[:size>>perWord+1], size, cellBits, perWord}
}

// cellsOf returns an array's memory as its cells. Every machine that the solver is built
// for puts a word's low bytes first.
func cellsOf[C cell](a *array) []C { return unsafe.Slice((*C)(unsafe.Pointer(&a.words[0])), a.size) }

// A cell is one of the widths that a scale may have.
type cell interface {
	uint8 | uint16 | uint32 | uint64
}

func (a *array) get(key uint64) uint64 {
	word := atomic.LoadUint64(&a.words[key>>(a.perWord&63)])
	return word >> (key * uint64(a.cellBits) & 63) & (1<<a.cellBits - 1)
}

func (a *array) lookup(keys, cells []uint64) {
	words, perWord, cellBits := a.words, a.perWord&63, uint64(a.cellBits)
	mask := uint64(1)<<cellBits - 1
	cells = cells[:len(keys)]
	for i, key := range keys {
		cells[i] = atomic.LoadUint64(&words[key>>perWord]) >> (key * cellBits & 63) & mask
	}
}

func (a *array) put(keys, cells []uint64) (added int, _ error) {
	for i, key := range keys {
		if a.get(key) == unsolved {
			atomic.OrUint64(&a.words[key>>a.perWord], cells[i]<<(key*uint64(a.cellBits)&63))
			added++
		}
	}
	return added, nil
}

func (a *array) all() iter.Seq2[uint64, uint64] {
	return func(yield func(uint64, uint64) bool) {
		mask := uint64(1)<<a.cellBits - 1
		for i, word := range a.words {
			for key := uint64(i) << a.perWord; word != 0; key++ {
				if cell := word & mask; cell > void && !yield(key, cell) {
					return
				}
				word >>= a.cellBits
			}
		}
	}
}
