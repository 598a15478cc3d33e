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
type numberTable[N uint32 | uint64] struct {
	numbers []N
	slots   []slot[N] // a power of two, at most two thirds full
	warmed  int32     // only keeps the loads in warm
	err     error     // of memory; the indices after it mean nothing
	salt    uint64    // random, so that no file can be made to collide
}

type slot[N any] struct {
	number N
	index  int32 // from 1; 0 in an empty slot
}

func (t *numberTable[N]) intern(n N) int32 {
	if 3*len(t.numbers) >= 2*len(t.slots) && !t.grow() {
		return 0
	}
	s := t.find(n)
	if s.index == 0 {
		t.numbers = append(t.numbers, n)
		*s = slot[N]{n, int32(len(t.numbers))}
	}
	return s.index - 1
}

// find returns n's slot, or the empty one where it belongs.
func (t *numberTable[N]) find(n N) *slot[N] {
	for i := t.home(n); ; i++ {
		if s := &t.slots[i&(len(t.slots)-1)]; s.index == 0 || s.number == n {
			return s
		}
	}
}

// home uses the high bits of a hash, so that the slots keep their order as the
// table grows, and growing writes memory in order.
func (t *numberTable[N]) home(n N) int {
	hi, lo := bits.Mul64(uint64(n), t.salt)
	return placeOf(hi^lo, len(t.slots))
}

func placeOf(hash uint64, slots int) int {
	i, _ := bits.Mul64(hash*0x9e3779b97f4a7c15, uint64(slots))
	return int(i)
}

// nextSize grows a table fourfold while it is small, since each step costs fresh pages.
func nextSize(slots int) int {
	if slots < 1<<22 {
		return max(4*slots, 32)
	}
	return 2 * slots
}

// grow enlarges the table, and reports whether it could.
func (t *numberTable[N]) grow() bool {
	if t.err != nil {
		return false
	}
	old := t.slots
	slots, slotsErr := memory.Make[slot[N]](nextSize(len(old)))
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
func (t *numberTable[N]) warm(n N) {
	if t.slots != nil {
		t.warmed += t.slots[t.home(n)].index
	}
}

// internAll replaces up to a batch of codes by their indices, but for the negative ones.
func (t *numberTable[N]) internAll(codes []*int32) {
	var homes [2 * batchSize]uint32
	for i, code := range codes {
		homes[i] = uint32(t.home(N(*code)))
	}
	slots, sum := t.slots, int32(0)
	for i := 0; slots != nil && i < len(codes); i++ {
		sum += slots[homes[i]].index
	}
	t.warmed += sum
	for _, code := range codes {
		if *code >= 0 {
			*code = t.intern(N(*code))
		}
	}
}
