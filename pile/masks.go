package pile

import (
	"context"
	"math/bits"
	"slices"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/memory"
)

// noValue is what grundyByMasks stores for a pile that may not be left.
const noValue = 63

// grundyByMasks serves games with so few takes that the values left by a pile's
// moves fit in one word. It keeps a byte for each pile that a take will reach.
func (g *solver) grundyByMasks(ctx context.Context, out *valueStream) error {
	s := &g.sides[game.First]
	var near []int
	var far []int64
	for take := range s.take.Members(ctx, 1, s.reach) {
		if take < batchSize {
			near = append(near, int(take))
		} else {
			far = append(far, take)
		}
	}
	slices.Reverse(near) // the pile just before comes last, so the rest need not wait for it
	store, err := newByteStore(far, out.end)
	if err != nil {
		return err
	}
	var recent [2 * batchSize]uint64 // the values of the batch before and of this one, each as a bit
	var batch [batchSize]uint8
	return out.fill(ctx, func(first int64, values []uint32) error {
		var left [batchSize]uint64
		reaching, _ := slices.BinarySearch(far, first+batchSize)
		for pair := range slices.Chunk(far[:reaching], 2) {
			a, b := store.batch(first-pair[0]), store.batch(first-pair[len(pair)-1])
			for i := range left {
				left[i] |= valueBits[a[i]] | valueBits[b[i]]
			}
		}
		copy(recent[:], recent[batchSize:])
		s.ban(first, batch[:len(values)])
		settleBatch(&left, &recent, &batch, near, values)
		store.add(first, batch[:])
		out.steps += int64(len(values) * (len(near) + reaching + 1))
		return nil
	})
}

// valueBits is quicker than a shift.
var valueBits = func() (table [256]uint64) {
	for value := range noValue {
		table[value] = 1 << value
	}
	return table
}()

// settleBatch adds the near takes to what the far ones leave, and finds each pile's value.
func settleBatch(left *[batchSize]uint64, recent *[2 * batchSize]uint64, batch *[batchSize]uint8, near []int, values []uint32) {
	for i := range values {
		seen := left[uint8(i)]
		for _, take := range near {
			seen |= recent[(batchSize+i-take)&(2*batchSize-1)]
		}
		missing := ^seen & (seen + 1) // of 1011, it is 0100
		value := bits.TrailingZeros64(missing)
		if batch[uint8(i)] == noValue {
			missing = 0
		}
		recent[batchSize+int(uint8(i))] = missing
		values[i] = uint32(value)
		batch[uint8(i)] |= uint8(value)
	}
}

// A byteStore keeps the newest piles in a ring. A take that is nearly the last pile would need
// a ring of nearly all, and yet reaches only the oldest. So those are kept apart.
type byteStore struct {
	oldest []uint8 // pile n is at n + batchSize
	ring   []uint8 // its first batch is repeated after its end, so any batch can be read in one piece
	size   int64
}

func newByteStore(takes []int64, end int64) (s byteStore, err error) {
	// The ring serves the takes below one of them, and the oldest piles the rest.
	var ring, oldest int64
	if len(takes) > 0 {
		ring = takes[len(takes)-1]
	}
	for i, below := 0, int64(0); i < len(takes); i, below = i+1, takes[i] {
		if end-takes[i] < ring+oldest-below {
			ring, oldest = below, end-takes[i]
		}
	}
	whole := func(piles int64) int64 { return (min(piles, maxRing)/batchSize + 3) * batchSize }
	s.size = whole(ring)
	s.ring, err = memory.Make[uint8](int(s.size) + batchSize)
	if err == nil {
		s.oldest, err = memory.Make[uint8](int(whole(oldest)))
	}
	for i := 0; i < batchSize && err == nil; i++ {
		s.oldest[i] = noValue
	}
	return s, err
}

// batch returns the piles from first on, which is above -batchSize.
func (s *byteStore) batch(first int64) *[batchSize]uint8 {
	if first+2*batchSize <= int64(len(s.oldest)) {
		return (*[batchSize]uint8)(s.oldest[first+batchSize:])
	}
	return (*[batchSize]uint8)(s.ring[first%s.size:])
}

func (s *byteStore) add(first int64, batch []uint8) {
	if first+batchSize < int64(len(s.oldest)) {
		copy(s.oldest[first+batchSize:], batch)
	}
	at := first % s.size
	copy(s.ring[at:], batch)
	if at == 0 {
		copy(s.ring[s.size:], batch)
	}
}

// ban fills batch with noValue for each of the piles from first that may not be left, and 0 for the others.
func (s *side) ban(first int64, batch []uint8) {
	clear(batch)
	for i := 0; i < len(batch) && !s.leavesAny; i++ {
		if !s.mayLeave(first + int64(i)) {
			batch[i] = noValue
		}
	}
}
