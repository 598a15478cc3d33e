package graphfile

import (
	"math/bits"
	"math/rand/v2"

	"github.com/zermelo/zermelo/internal/memory"
)

// A numberTable gives each number an index, in the order that they come. It is
// an open-addressed hash table, which reads a file of large vertex numbers in
// half the time that a map does.
type numberTable struct {
	numbers []uint64
	slots   []slot // a power of two, at most half full
	salt    uint64 // random, so that no file can be made to collide
}

type slot struct {
	number uint64
	index  int32 // from 1; 0 in an empty slot
}

func (t *numberTable) intern(n uint64) int32 {
	if 2*len(t.numbers) >= len(t.slots) {
		t.slots, t.salt = memory.Make[slot](max(4*len(t.slots), 16)), rand.Uint64()|1
		for i, old := range t.numbers {
			*t.find(old) = slot{old, int32(i + 1)}
		}
	}
	s := t.find(n)
	if s.index == 0 {
		t.numbers = append(t.numbers, n)
		*s = slot{n, int32(len(t.numbers))}
	}
	return s.index - 1
}

// find returns n's slot, or the empty one where it belongs.
func (t *numberTable) find(n uint64) *slot {
	hi, lo := bits.Mul64(n, t.salt)
	hi, lo = bits.Mul64(hi^lo, 0x9e3779b97f4a7c15)
	for i := hi ^ lo; ; i++ {
		if s := &t.slots[i&uint64(len(t.slots)-1)]; s.index == 0 || s.number == n {
			return s
		}
	}
}
