package btf

import (
	"context"
	"slices"
)

// A block is what one of its cycles leads to, and what leads back to that cycle. For a giant
// block, a flood and some pulls find the two in as little as a quarter of the time of a search.

// A search looks for a long cycle once it has stacked one column for this many rows.
const giantShare = 64

// longestCycle returns the most stacked columns that are known to share a block. They
// run from one frame that leads no lower than itself to the next.
func longestCycle(path []frame, stack []int32) (cycle []int32) {
	end, low := int32(len(stack)), int32(len(stack))
	for _, at := range slices.Backward(path) {
		low = min(low, at.low)
		if low != at.height {
			continue
		}
		if int(end-at.height) > len(cycle) {
			cycle = stack[at.height:end]
		}
		end = at.height
	}
	return cycle
}

// takeGiant places the block of a cycle, after all that it leads to, or else finds that the
// cycle is wide. It is given the unsettled rows, and returns those that may still be.
func (f *finder[I]) takeGiant(ctx context.Context, cycle, rows []int32) ([]int32, error) {
	f.setAll(cycle, wet)
	reached, rows, err := f.flood(ctx, rows)
	if err != nil {
		return nil, err
	}
	isWide, next := f.count(leading|flooded) > 0, f.giantFrom
	if isWide || len(reached) < len(rows)/2 {
		next = 2 * max(next, len(reached)) // this flood did not pay for its passes, so the next must be larger
	}
	if isWide {
		f.restate(nil)
		f.setAll(cycle, leading)
		f.giantFrom = next
		return append(rows, reached...), nil
	}
	// None of the reached is wide, so for now to lead is to lead back to the cycle.
	f.restate(map[state]state{leading: setAside})
	f.setAll(cycle, leading)
	f.giantFrom = 0
	if err := f.settle(ctx, reached, len(reached)); err != nil {
		return nil, err
	}
	f.giantFrom = next
	f.placeAll(leading, 0, 0)
	f.restate(map[state]state{leading: placed, setAside: leading})
	return rows, nil
}
