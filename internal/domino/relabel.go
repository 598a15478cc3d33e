package domino

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"
)

// A relabelling is a breadth-first search back from the free seats, which closes
// the seats that it does not reach. It goes in strides of many levels. Within one,
// each tile searches by itself, in the cache, and keeps what it finds in its rim
// for the next. A tile may so hear late of a shorter way, which makes some heights
// a little too great. Every seat still has a lower one after it, and that suffices.

// A call tells a tile that one of its sitters was found from outside.
type call struct {
	sitter int32
	height uint32 // of its seat
}

const (
	firstHeight   = 1 // of the first stride, and no other
	longestStride = 1 << 16
)

// relabel sets the heights, and returns how many seats it reached.
func (p *pusher) relabel(ctx context.Context) (reached int) {
	for i := range p.bands {
		b := &p.bands[i]
		for n, k := range b.seekers {
			b.seekers[n] = int32(p.unseat(int(k)))
		}
	}
	var busy []*tile
	for i := range p.tiles {
		if p.tiles[i].live {
			busy = append(busy, &p.tiles[i])
		}
	}
	live := slices.Clone(busy)
	least := uint32(p.effort.stride)
	work := len(busy) * p.size
	for height, stride := uint32(firstHeight), least; len(busy) > 0 && ctx.Err() == nil; {
		p.workers(work).Each(len(busy), func(worker, i int) { p.spread(busy[i], p.scratch[worker], height, height+stride) })
		work = 0
		for _, t := range busy {
			work += t.reached
		}
		reached += work
		busy, height = p.deliver(busy, height+stride)
		// A thin front needs long strides, and meets little that it could overtake.
		stride = min(2*stride, longestStride)
		if work >= p.effort.shared {
			stride = least
		}
	}
	if ctx.Err() != nil {
		return reached
	}
	p.workers(len(live)*p.size).Each(len(live), func(_, i int) { p.copyGhostSeats(live[i]) })
	return reached
}

// unseat marks a seeker as having no seat. It returns k, which may be a ghost.
func (p *pusher) unseat(k int) int {
	p.sitters[p.real(k, aSitter)] &^= seated
	return k
}

// deliver passes the calls on, after a stride up to a limit. It returns the tiles
// that have more to do, and the greatest height at which one goes on.
func (p *pusher) deliver(busy []*tile, limit uint32) (next []*tile, height uint32) {
	next, height = make([]*tile, 0, len(busy)+4), firstHeight+1
	for _, t := range busy {
		if len(t.front) > 0 {
			next, height = append(next, t), limit
		}
	}
	for _, from := range busy {
		for _, c := range from.outbox {
			to := &p.tiles[p.tileOf(int(c.sitter))]
			if !to.live {
				continue
			}
			if len(to.inbox) == 0 && len(to.front) == 0 {
				next = append(next, to)
			}
			to.inbox = append(to.inbox, c)
			height = max(height, c.height)
		}
		from.outbox = from.outbox[:0]
	}
	return next, height
}

// reset closes a tile's seats but for the free ones, and makes its sitters unseen.
func (p *pusher) reset(t *tile) {
	seats, sitters := p.seats[t.first:][:p.size], p.sitters[t.first:][:p.size]
	t.vacant = slices.DeleteFunc(t.vacant, func(j int32) bool { return p.seats[j] != 0 })
	closeAll(seats)
	for _, j := range t.vacant {
		p.seats[j] = 0
	}
	const eachByte = 0x0101010101010101
	for ; len(sitters) >= 8; sitters = sitters[8:] {
		eight := binary.LittleEndian.Uint64(sitters) &^ (unseen * eachByte)
		binary.LittleEndian.PutUint64(sitters, eight|eight&(seated*eachByte)*(unseen/seated))
	}
}

// closeAll fills by copying a block that stays in the cache, which is the quickest way.
func closeAll(seats []uint32) {
	const block = 1024
	for n := copy(seats, []uint32{closed}); n < len(seats); {
		n += copy(seats[n:], seats[:min(n, block)])
	}
}

// spread takes a tile's search on to a limit. Its front is at the height given, and
// its calls are no higher.
func (p *pusher) spread(t *tile, scratch []int32, frontHeight, limit uint32) {
	found, other := scratch[:0:p.size+1], scratch[p.size+1:]
	t.reached = 0
	if frontHeight == firstHeight {
		p.reset(t)
		t.front = append(t.front[:0], p.findSitters(t.vacant, other)...)
	}
	calls := slices.DeleteFunc(t.inbox, func(c call) bool { return p.sitters[c.sitter]&unseen == 0 })
	slices.SortFunc(calls, func(a, b call) int { return cmp.Compare(a.height, b.height) })
	for height := uint32(0); height < limit; height++ {
		if len(found) == 0 && height > frontHeight {
			break
		}
		if len(found) == 0 {
			height = frontHeight
			if len(calls) > 0 {
				height = min(height, calls[0].height)
			}
		}
		if height == frontHeight {
			found = append(found, t.front...)
		}
		for ; len(calls) > 0 && calls[0].height <= height; calls = calls[1:] {
			if k := calls[0].sitter; p.sitters[k]&unseen != 0 {
				p.sitters[k] &^= unseen
				found = append(found, k)
			}
		}
		level := p.setHeights(t, found, height)
		t.reached += len(level)
		found, other = p.findSitters(level, other), found[:cap(found)]
	}
	t.front, t.inbox = append(t.front[:0], found...), t.inbox[:0]
}

// findSitters returns the unseen sitters next to some seats, in the memory of found.
func (p *pusher) findSitters(level, found []int32) []int32 {
	n := 0
	for _, offset := range p.ways {
		n = findAlong(level, offset, p.sitters, found, n)
	}
	return found[:n]
}

// findAlong looks in one direction, so that no load waits for an earlier store. No
// branch depends on the board: each sitter is written, and the count moves past
// those that were unseen. Inlined, it runs out of registers.
//
//go:noinline
func findAlong(level []int32, offset int, sitters []uint8, found []int32, n int) int {
	for _, j := range level {
		k := int(j) - offset
		sitter := sitters[k]
		sitters[k] = sitter &^ unseen
		found[n] = int32(k)
		n += int(sitter / unseen)
	}
	return n
}

// setHeights gives the seats of some sitters a height, and returns them in the
// same memory. A ghost becomes a call.
func (p *pusher) setHeights(t *tile, found []int32, height uint32) []int32 {
	for i := 0; ; {
		i += setUpToGhost(found[i:], p.sitters, p.seats, &p.offsets, height*oneHigher)
		if i == len(found) {
			return found
		}
		if k := p.real(int(found[i]), aSitter); k >= 0 {
			t.outbox = append(t.outbox, call{int32(k), height})
		}
		found[i], found = found[len(found)-1], found[:len(found)-1]
	}
}

//go:noinline
func setUpToGhost(found []int32, sitters []uint8, seats []uint32, offsets *[8]int, height uint32) int {
	for i, k := range found {
		sitter := sitters[k]
		if sitter&ghost != 0 {
			return i
		}
		h := sitter & headingMask
		j := int(k) + offsets[h]
		seats[j] = height | uint32(h)
		found[i] = int32(j)
	}
	return len(found)
}

// copyGhostSeats hands the heights in a tile's rim to the seats that they stand for.
func (p *pusher) copyGhostSeats(t *tile) {
	p.eachInRim(t, aSeat, 0, p.window.Reach(), func(from, to int) {
		for j := from; j < to; j++ {
			if p.seats[j] != closed {
				p.seats[p.real(j, aSeat)] = p.seats[j]
			}
		}
	})
}
