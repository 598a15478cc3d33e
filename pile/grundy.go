package pile

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/bits"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/progress"
)

// A pile's Grundy value is the least value that no move leaves: their mex. The
// engines here go up pile by pile, and keep only as many as a take reaches back.

// A valueStream asks an engine for the values of the piles from 0 to end.
type valueStream struct {
	end int64
	// emit receives the values of the piles from first on, a batch at a time. It
	// returns false to stop the engine.
	emit  func(first int64, values []uint32) bool
	next  int64 // the first pile not yet emitted
	steps int64 // the work so far, where it is not the same for each pile
}

const batchSize = 256

// fill runs an engine: compute sets the values of the piles from first on.
func (out *valueStream) fill(ctx context.Context, compute func(first int64, values []uint32) error) error {
	var batch [batchSize]uint32
	for first := int64(0); first <= out.end; first += batchSize {
		values := batch[:min(batchSize-1, out.end-first)+1]
		if err := compute(first, values); err != nil {
			return err
		}
		if err := progress.Report(ctx, first, out.end); err != nil {
			return err
		}
		if first == out.next { // or else another engine has given these
			out.next += batchSize
			if !out.emit(first, values) {
				break
			}
		}
	}
	return nil
}

// noValue is what grundyByMasks stores for a pile that may not be left.
const noValue = 63

// grundyByMasks serves games with so few takes that the values left by a pile's
// moves fit in one word. It keeps a byte for each pile that a take can reach.
func (g *solver) grundyByMasks(ctx context.Context, out *valueStream) error {
	s := &g.sides[game.First]
	// Pile n is at n + batchSize. The first batch of the ring is repeated after
	// its end, so that any batch can be read in one piece.
	size, mask := ringSize(min(s.reach, maxRing)+2*batchSize, min(out.end, maxRing)+3*batchSize)
	ring, err := memory.Sparse[uint8](int(size) + batchSize)
	if err != nil {
		return err
	}
	for i := range batchSize {
		ring[i] = noValue
	}
	var near []int
	var far []int64
	for take := range s.take.Members(ctx, 1, s.reach) {
		if take < batchSize {
			near = append(near, int(take))
		} else {
			far = append(far, take)
		}
	}
	var recent [2 * batchSize]uint8 // the batch before, and this one
	copy(recent[batchSize:], ring)
	return out.fill(ctx, func(first int64, values []uint32) error {
		var left [batchSize]uint64
		for _, take := range far {
			if at := first + batchSize - take; at >= 0 {
				for i, value := range (*[batchSize]uint8)(ring[at&mask:]) {
					left[i] |= 1 << (value & 63)
				}
			}
		}
		s.banned(first, len(values), recent[:batchSize:batchSize], recent[batchSize:])
		for i := range values {
			seen := left[i%batchSize]
			for _, take := range near {
				seen |= 1 << (recent[(batchSize+i-take)&(2*batchSize-1)] & 63)
			}
			value := bits.TrailingZeros64(^seen) // of 1011, the mex is 2
			values[i] = uint32(value)
			recent[batchSize+i%batchSize] |= uint8(value)
		}
		at := (first + batchSize) & mask
		copy(ring[at:], recent[batchSize:])
		if at == 0 {
			copy(ring[size:], recent[batchSize:])
		}
		return nil
	})
}

// banned moves batch to before, and then fills it with noValue for each of the
// count piles from first that may not be left, and 0 for the others.
func (s *side) banned(first int64, count int, before, batch []uint8) {
	copy(before, batch)
	clear(batch)
	for i := 0; i < count && !s.leavesAny; i++ {
		if n := first + int64(i); s.leaves.First(n, n) < 0 {
			batch[i] = noValue
		}
	}
}

// A counter finds Grundy values for any takes. Each long run of them is a sliding
// window that counts the values in it, so its length costs nothing. Everything in
// it holds a value plus one, so that 0 is a pile that may not be left.
type counter struct {
	long   []run
	single []int64
	ring   []uint32
	mask   int64

	counts  []uint32      // of each value in the windows
	counted bitmap.Bitmap // those that are not 0
	free    int           // no lower value is missing from the windows
	seen    []uint32      // for each value, the stamp of the last pile with a single take to it
}

func newCounter(ctx context.Context, s *side, end int64) (c *counter, err error) {
	size, mask := ringSize(min(s.reach, maxRing)+2, min(end, maxRing)+1)
	// A value is at most the number of takes, and one more is looked at.
	values := int(min(s.reach, maxRing)) + 3
	c = &counter{mask: mask, free: 1}
	var errs [4]error
	c.ring, errs[0] = memory.Sparse[uint32](int(size))
	c.counts, errs[1] = memory.Sparse[uint32](values)
	c.seen, errs[2] = memory.Sparse[uint32](values)
	c.counted, errs[3] = bitmap.New(values)
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	if s.reach >= math.MaxUint32 {
		return nil, errors.New("a take of 2^32 or more needs a Grundy value too large to hold")
	}
	c.long, c.single, err = s.split(ctx)
	return c, err
}

func (g *solver) grundyByCounts(ctx context.Context, out *valueStream) error {
	s := &g.sides[game.First]
	c, err := newCounter(ctx, s, out.end)
	if err != nil {
		return err
	}
	return out.fill(ctx, func(first int64, values []uint32) error {
		for i := range values {
			n := first + int64(i)
			c.slide(n)
			value := c.mex(n)
			values[i], c.ring[n&c.mask] = value-1, 0
			if s.leaves.First(n, n) == n {
				c.ring[n&c.mask] = value
			}
		}
		return nil
	})
}

// slide moves the windows to pile n.
func (c *counter) slide(n int64) {
	for _, r := range c.long {
		if n < r.lo {
			break
		}
		in := c.ring[(n-r.lo)&c.mask]
		c.counts[in]++
		c.counted.Set(int(in))
		if n <= r.hi {
			continue
		}
		gone := c.ring[(n-r.hi-1)&c.mask]
		c.counts[gone]--
		if c.counts[gone] == 0 && gone != 0 {
			c.counted.Clear(int(gone))
			c.free = min(c.free, int(gone))
		}
	}
}

func (c *counter) mex(n int64) uint32 {
	ring, mask, seen := c.ring, c.mask, c.seen
	stamp := uint32(n%math.MaxUint32) + 1
	if stamp == 1 && n > 0 {
		clear(seen)
	}
	for _, take := range c.single {
		if take > n {
			break
		}
		seen[ring[(n-take)&mask]] = stamp
	}
	c.free = c.counted.NextClear(c.free)
	value := c.free
	for seen[value] == stamp || c.counts[value] != 0 {
		value++
	}
	return uint32(value)
}
