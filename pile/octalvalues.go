package pile

import (
	"cmp"
	"context"
	"errors"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/sparsespace"
)

// grundyBySparseSpace serves a code that ends. The solver keeps the table, so a second
// job goes on where the first one stopped.
func (g *solver) grundyBySparseSpace(ctx context.Context, out *valueStream) error {
	// It works this part ahead of its output, since longer runs are quicker.
	const aheadPart, mostAhead = 16, 1 << 16
	if g.space == nil {
		g.space = sparsespace.New()
	}
	table, end := g.space, int(min(out.end, sparsespace.MaxPiles))
	table.Expect(end + 1)
	shape := sparsespace.Shape{Takes: g.octal.takesThat(leavesOne)}
	for _, take := range g.octal.takesThat(leavesTwo) {
		shape.Cuts = append(shape.Cuts, sparsespace.Cut{Take: take, Least: 1})
	}
	err := out.fill(ctx, func(first int64, values []uint32) (err error) {
		need := int(first) + len(values)
		for n := len(table.Values()); n < need && err == nil; n = len(table.Values()) {
			if n <= len(g.octal.digits) {
				err = table.Next(g.octal.firstMoves(table.Values()))
			} else {
				err = table.Repeat(ctx, shape, max(need-n, min(n/aheadPart, mostAhead, end+1-n)))
			}
		}
		if err != nil {
			return err
		}
		out.kept, out.steps = table.Values()[:need], table.Steps
		for i, value := range out.kept[first:] {
			values[i] = uint32(value)
		}
		return nil
	})
	if errors.Is(err, sparsespace.ErrTooGreat) {
		out.kept = nil
		return errNextEngine
	}
	return err
}

// firstMoves returns the moves of the next pile, which is so small that a take may empty it.
func (o *octal) firstMoves(values []uint16) (m sparsespace.Moves) {
	n := len(values)
	for take, digit := range o.digits[:min(n+1, len(o.digits))] {
		if take == n && digit&leavesNone != 0 {
			m.Values = append(m.Values, 0)
		}
		if take < n && digit&leavesOne != 0 {
			m.Values = append(m.Values, values[n-take])
		}
		if digit&leavesTwo != 0 {
			m.Splits = append(m.Splits, sparsespace.Cut{Take: take, Least: 1}.At(n))
		}
	}
	return m
}

// A splitter tries every split. What an endless digit leaves from one pile, it also
// leaves from each larger one, so those values are marked once and for all.
type splitter struct {
	*octal
	values []uint32
	stamps []int64 // for each value, the last pile that leaves it, plus one; a power of two of them
	free   int     // each lower value is left for ever
	steps  int64
}

const forEver = 1<<63 - 1

func (g *solver) grundyByEverySplit(ctx context.Context, out *valueStream) error {
	s := splitter{octal: g.octal, stamps: make([]int64, 2)}
	return out.fill(ctx, func(_ int64, values []uint32) (err error) {
		for i := 0; i < len(values) && err == nil; i++ {
			values[i], err = s.next()
			err = cmp.Or(err, ctx.Err())
		}
		out.steps = s.steps
		return err
	})
}

func (s *splitter) next() (_ uint32, err error) {
	n := int64(len(s.values))
	for take := range min(s.last(), n) + 1 {
		stamp := n + 1
		if s.endless && take == s.last() {
			stamp = forEver
		}
		s.mark(s.digits[take], int(n-take), stamp)
	}
	for s.stamps[s.free] == forEver {
		s.free++
	}
	value := s.free
	for s.stamps[value] > n {
		value++
	}
	if 2*value >= len(s.stamps) {
		s.stamps, err = memory.Append(s.stamps, make([]int64, len(s.stamps))...)
	}
	if err == nil {
		s.values, err = memory.Append(s.values, uint32(value))
	}
	return uint32(value), err
}

// mark stamps what a digit lets a move make of the stones that it leaves.
func (s *splitter) mark(digit uint8, left int, stamp int64) {
	values, stamps := s.values, s.stamps
	if left == 0 && digit&leavesNone != 0 {
		stamps[0] = max(stamps[0], stamp)
	}
	if left > 0 && digit&leavesOne != 0 {
		stamps[values[left]] = max(stamps[values[left]], stamp)
	}
	s.steps++
	if digit&leavesTwo == 0 {
		return
	}
	for part := 1; 2*part <= left; part++ {
		value := values[part] ^ values[left-part]
		stamps[value] = max(stamps[value], stamp)
	}
	s.steps += int64(left / 2)
}
