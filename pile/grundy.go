package pile

import (
	"context"
	"errors"
	"math"
	"math/bits"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/progress"
)

// A pile's Grundy value is the least value that no move leaves (its mex). A sum
// of piles loses exactly when the XOR of their values is 0 (Sprague, 1935;
// Grundy, 1939).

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
		if first == out.next {
			if out.next += batchSize; !out.emit(first, values) {
				break
			}
		}
	}
	return nil
}

// grundy streams the values with the engine that suits the game.
func (g *game) grundy(ctx context.Context, out *valueStream) error {
	if g.octal != nil {
		return g.octal.grundy(ctx, out)
	}
	s := &g.sides[First]
	if s.dense() && out.end/256 <= s.reach {
		// If the values turn out many, the next engine starts again from 0.
		if err := g.grundyByClasses(ctx, out); !errors.Is(err, errManyClasses) {
			return err
		}
	}
	var takes int64
	for _, r := range s.runs {
		takes += r.hi - r.lo + 1
	}
	if takes < noValue {
		return g.grundyByMasks(ctx, out)
	}
	return g.grundyByCounts(ctx, out)
}

// noValue is what grundyByMasks stores for a pile that may not be left.
const noValue = 63

// grundyByMasks serves games with so few takes that the values left by a pile's
// moves fit in one word. It keeps a byte for each pile that a take can reach.
func (g *game) grundyByMasks(ctx context.Context, out *valueStream) error {
	s := &g.sides[First]
	// Pile n is at n + batchSize. The first batch of the ring is repeated after
	// its end, so that any batch can be read in one piece.
	size, mask := ringSize(s.reach+2*batchSize, min(out.end, 1<<62)+3*batchSize)
	if err := fits(out.end, float64(size)); err != nil {
		return err
	}
	ring := make([]uint8, size+batchSize)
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
			value := bits.TrailingZeros64(^seen)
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

// grundyByCounts serves any takes. Each long run of them is a sliding window
// that counts the values in it, so its length costs nothing.
func (g *game) grundyByCounts(ctx context.Context, out *valueStream) error {
	s := &g.sides[First]
	size, mask := ringSize(min(s.reach, 1<<62)+2, min(out.end, 1<<62)+1)
	if err := fits(out.end, 12*float64(size)); err != nil {
		return err
	}
	if s.reach >= math.MaxUint32 {
		return errors.New("a take of 2^32 or more needs a Grundy value too large to hold")
	}
	long, single, err := s.split(ctx)
	if err != nil {
		return err
	}
	// Everything holds a value plus one, so that 0 is a pile that may not be left.
	ring := make([]uint32, size)
	counts := make([]uint32, s.reach+3)
	counted, seen := bitmap.New(len(counts)), make([]uint32, len(counts))
	free := 1 // no lower value is missing from the windows
	return out.fill(ctx, func(first int64, values []uint32) error {
		for i := range values {
			n := first + int64(i)
			for _, r := range long {
				if n < r.lo {
					break
				}
				in := ring[(n-r.lo)&mask]
				counts[in]++
				counted.Set(int(in))
				if n > r.hi {
					gone := ring[(n-r.hi-1)&mask]
					if counts[gone]--; counts[gone] == 0 && gone != 0 {
						counted.Clear(int(gone))
						free = min(free, int(gone))
					}
				}
			}
			stamp := uint32(n%math.MaxUint32) + 1
			if stamp == 1 && n > 0 {
				clear(seen)
			}
			for _, take := range single {
				if take > n {
					break
				}
				seen[ring[(n-take)&mask]] = stamp
			}
			free = counted.NextClear(free)
			value := free
			for seen[value] == stamp || counts[value] != 0 {
				value++
			}
			values[i], ring[n&mask] = uint32(value-1), 0
			if s.leaves.First(n, n) == n {
				ring[n&mask] = uint32(value)
			}
		}
		return nil
	})
}
