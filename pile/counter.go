package pile

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
)

// A counter finds Grundy values for any takes. Each long run of them is a sliding
// window that counts the values in it, so its length costs nothing. Everything in
// it holds a value plus one, so that 0 is a pile that may not be left.
type counter struct {
	long   []run
	single []int64
	ring   []uint32
	mask   int64
	tail   tailValues // if the side has one in use

	counts   []uint32      // of each value in the windows
	counted  bitmap.Bitmap // those that are not 0
	free     int           // no lower value is missing from the windows
	seen     []uint32      // for each value, the stamp of the last pile with a single take to it
	greatest int
}

func newCounter(ctx context.Context, s *side, end int64) (c *counter, err error) {
	size, mask := ringSize(min(s.reach, maxRing)+2, min(end, maxRing)+1)
	c = &counter{mask: mask, free: 1}
	c.ring, err = memory.Sparse[uint32](int(size))
	if err == nil && s.tail.inUse {
		c.tail.tailState, err = newTailState[valueSet](&s.tail)
	}
	if err == nil {
		c.long, c.single, err = s.split(ctx)
	}
	return c, err
}

// makeRoom is for the values of a batch, each of which is at most one above all before it.
func (c *counter) makeRoom() error {
	need := c.greatest + batchSize + 2
	if need <= len(c.counts) {
		return c.tail.err
	} else if need > math.MaxUint32 {
		return errors.New("a Grundy value of 2^32 or more is too large to hold")
	}
	counts, countsErr := memory.Sparse[uint32](2 * need)
	seen, seenErr := memory.Sparse[uint32](2 * need)
	counted, countedErr := bitmap.New(2 * need)
	copy(counts, c.counts)
	copy(counted, c.counted)
	c.counts, c.seen, c.counted = counts, seen, counted
	return cmp.Or(countsErr, seenErr, countedErr)
}

func (g *solver) grundyByCounts(ctx context.Context, out *valueStream) error {
	s := &g.sides[game.First]
	c, err := newCounter(ctx, s, out.end)
	if err != nil {
		return err
	}
	return out.fill(ctx, func(first int64, values []uint32) error {
		if err := c.makeRoom(); err != nil {
			return err
		}
		const windowSteps = 4
		singles, _ := slices.BinarySearch(c.single, first)
		out.steps += int64(len(values) * (singles + windowSteps*(len(c.long)+1)))
		for i := range values {
			n := first + int64(i)
			c.slide(n)
			value := c.mex(n)
			values[i], c.ring[n&c.mask] = value-1, 0
			if s.mayLeave(n) {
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
	var none valueSet
	far := &none
	if c.tail.tail != nil && n >= c.tail.start {
		far = c.tail.next(int(ring[(n-c.tail.start)&mask]))
	}
	value := max(c.free, far.full+1)
	for seen[value] == stamp || c.counts[value] != 0 || far.has(value) {
		value++
	}
	c.greatest = max(c.greatest, value)
	return uint32(value)
}
