package graphfile

import (
	"cmp"
	"math/bits"
	"math/rand/v2"

	"github.com/zermelo/zermelo/internal/memory"
)

// batchSize is how many edges are looked up in a table at once.
const batchSize = 128

// A numberTable gives each number an index, in the order that they come. It is
// an open-addressed hash table, because a map cannot be asked to load a
// slot ahead of time.
type numberTable struct {
	numbers []uint64
	slots   []slot // a power of two, at most two thirds full
	warmed  int32  // only keeps the loads in warm
	err     error  // of memory; the indices after it mean nothing
	salt    uint64 // random, so that no file can be made to collide
}

type slot struct {
	number uint64
	index  int32 // from 1; 0 in an empty slot
}

func (t *numberTable) intern(n uint64) int32 {
	if 3*len(t.numbers) >= 2*len(t.slots) && !t.grow() {
		return 0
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
	for i := t.home(n); ; i++ {
		if s := &t.slots[i&(len(t.slots)-1)]; s.index == 0 || s.number == n {
			return s
		}
	}
}

// home uses the high bits of a hash, so that the slots keep their order as the
// table grows, and growing writes memory in order.
func (t *numberTable) home(n uint64) int {
	hi, lo := bits.Mul64(n, t.salt)
	i, _ := bits.Mul64((hi^lo)*0x9e3779b97f4a7c15, uint64(len(t.slots)))
	return int(i)
}

// grow doubles the table, and reports whether it could.
func (t *numberTable) grow() bool {
	if t.err != nil {
		return false
	}
	old := t.slots
	slots, slotsErr := memory.Make[slot](max(2*len(old), 16))
	numbers, numbersErr := memory.Grow(t.numbers, len(slots)*2/3+1-len(t.numbers))
	t.err = cmp.Or(slotsErr, numbersErr)
	if t.err != nil {
		return false
	}
	t.slots, t.numbers = slots, numbers
	if old == nil {
		t.salt = rand.Uint64() | 1
	}
	for _, s := range old {
		if s.index != 0 {
			*t.find(s.number) = s
		}
	}
	return true
}

// warm loads n's slot. Doing so for a batch of numbers before interning any lets
// the cache misses overlap.
func (t *numberTable) warm(n uint64) {
	if t.slots != nil {
		t.warmed += t.slots[t.home(n)].index
	}
}
