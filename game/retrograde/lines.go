package retrograde

import (
	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
)

// The keys along a line of moves go by an even step, so they all leave one remainder when
// divided by it. For each step that is in use, and each remainder, the losing positions so
// far are kept in a list.
//
// A position wins if a line has a losing position, and its turns come from the quickest of
// them. Each losing position makes the next few on its line winning, so the list is short.
// Only a position that finds none must look at every move, for its turns or a draw. It then most
// likely loses: on lines of length n, about one position in n.

// lines find the least rank along lines, in a sweep.
type lines[C cell] struct {
	scale
	cells      []C
	short      uint64
	hasDraws   bool
	directions []*direction
	slots      [256]slot // by the hash of a step
	ran        func(string)
	err        error
}

// A slot has a step's lists or, until those would repay their making, what it has cost without them.
type slot struct {
	step, spent uint64
	*direction
}

// A direction holds the lists for one step.
type direction struct {
	step uint64
	// By remainder: the newest losing key plus 1, all the losses, and the newest void key plus 1.
	newest []uint64
	losses [][]loss
	voids  []uint64 // nil while there is none
	tab    memory.Tab
}

type loss struct{ key, rank uint64 }

// Each losing position is added to every direction, so they are kept few.
const maxDirections = 64

// least returns the least of a rank and those along some lines from a key.
func (l *lines[C]) least(key, least uint64, families []uint64) uint64 {
	// Each line has four words: 1, its count, its first key and its step.
	const lineWords = 4
	for rest := families; len(rest) >= lineWords; rest = rest[lineWords:] {
		if least == lost && !l.turns {
			return least
		}
		count, low, step := rest[1], rest[2], rest[3]
		high := low + (count-1)*step
		if int64(step) < 0 {
			low, high, step = high, low, -step
		}
		if high >= key {
			return unsolved
		}
		s := &l.slots[step*0x9E3779B97F4A7C15>>56]
		if s.step != step || s.direction == nil || count < l.short {
			least = min(least, l.lookWithout(s, key, low, step, count))
			continue
		}
		d := s.direction
		remainder := low % step
		switch newest := d.newest[remainder]; {
		case d.voids != nil && d.voids[remainder] > low:
			least = min(least, l.lookPastVoids(d, remainder, low, high, count))
		case newest <= low:
		case newest <= high+1 && !l.turns:
			return lost
		default:
			least = leastBetween(d.losses[remainder], low, high, least)
		}
	}
	if least < l.middle || !l.turns && !l.hasDraws {
		return least
	}
	for len(families) > 0 {
		var line expand.Family
		line, families = expand.NextFamily(families)
		first, step := line.Part(0)
		least = min(least, l.look(first, step, line.Count()))
	}
	return least
}

// look returns the least rank along a line, by looking at every position.
func (l *lines[C]) look(key, step, count uint64) uint64 {
	cells, least := l.cells, l.top
	for range count {
		least = min(least, uint64(cells[key]))
		key += step
	}
	return least
}

func (l *lines[C]) lookPastVoids(d *direction, remainder, low, high, count uint64) uint64 {
	if d.voids[remainder] <= high+1 {
		return void
	}
	return l.look(low, d.step, count)
}

// leastBetween returns the least of a rank and those of the losses from one key to another.
func leastBetween(losses []loss, low, high, least uint64) uint64 {
	end := len(losses)
	if losses[end-1].key > high {
		end = 0
		for rest := len(losses); rest > 0; rest /= 2 {
			if losses[end+rest/2].key <= high {
				end += rest - rest/2
			}
		}
	}
	for ; end > 0 && losses[end-1].key >= low; end-- {
		least = min(least, losses[end-1].rank)
	}
	return least
}

// lookWithout looks along a line that has no lists. Once that has cost as much as making them, they are made.
func (l *lines[C]) lookWithout(s *slot, key, low, step, count uint64) uint64 {
	if s.direction == nil && count >= l.short && step > 0 && len(l.directions) < maxDirections {
		if s.step != step {
			s.step, s.spent = step, 0
		}
		s.spent += count
		if s.spent >= (key+step)/4 && l.err == nil {
			s.direction = l.newDirection(step, key)
		}
	}
	return l.look(low, step, count)
}

// newDirection lists the positions below a key.
func (l *lines[C]) newDirection(step, end uint64) *direction {
	l.ran("lines")
	d := &direction{step: step}
	d.newest, l.err = memory.Make[uint64](int(step))
	if l.err == nil {
		d.losses, l.err = memory.Make[[]loss](int(step))
	}
	for key, cell := range l.cells[:end] {
		if uint64(cell) < l.middle && l.err == nil {
			l.err = d.note(uint64(key), uint64(cell))
		}
	}
	if l.err != nil {
		return nil
	}
	l.directions = append(l.directions, d)
	return d
}

// note takes in a position that does not win.
func (l *lines[C]) note(key, cell uint64) {
	if cell == l.middle {
		l.hasDraws = true
		return
	}
	for _, d := range l.directions {
		if err := d.note(key, cell); err != nil {
			l.err = err
		}
	}
}

func (d *direction) note(key, cell uint64) (err error) {
	remainder := key % d.step
	if cell == void {
		if d.voids == nil {
			d.voids, err = memory.Make[uint64](int(d.step))
		}
		if err == nil {
			d.voids[remainder] = key + 1
		}
		return err
	}
	const lossBytes = 32 // in a list that doubles
	d.newest[remainder], d.losses[remainder] = key+1, append(d.losses[remainder], loss{key, cell})
	return d.tab.Add(lossBytes)
}
