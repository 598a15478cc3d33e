package retrograde

import (
	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
)

// The keys along a line of moves go by an even step, so they all leave one remainder when
// divided by it. For each step that is in use, and each remainder, the losing positions so
// far are kept in a list, newest first.
//
// A position wins if a line has a losing position, and its turns come from the quickest of
// them. Each losing position makes the next few on its line winning, so the list is short.
// Only a position that finds none must look at every move, and it then most likely loses:
// on lines of length n, about one position in n.

// lines find the least rank along lines, in a sweep.
type lines[C cell] struct {
	scale
	cells      []C
	short      uint64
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
	// By remainder: the newest losing key plus 1, its place in losses plus 1, and the newest void key plus 1.
	newest []uint64
	place  []uint32
	voids  []uint64 // nil while there is none
	losses []loss
}

type loss struct {
	key   uint64
	older uint32 // its place plus 1
}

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
			least = lost
		default:
			least = min(least, l.walk(d, remainder, low, high, count))
		}
	}
	if least < l.middle {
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

// walk returns the least rank of the losing positions from low to high, or a higher one.
func (l *lines[C]) walk(d *direction, remainder, low, high, count uint64) uint64 {
	least := l.top
	for place, steps := d.place[remainder], count; place != 0 && d.losses[place-1].key >= low; steps-- {
		if steps == 0 {
			return l.look(low, d.step, count)
		}
		entry := d.losses[place-1]
		if entry.key <= high {
			least = min(least, uint64(l.cells[entry.key]))
		}
		place = entry.older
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
		d.place, l.err = memory.Make[uint32](int(step))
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

// note adds a position that loses or is void.
func (l *lines[C]) note(key, cell uint64) {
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
	if len(d.losses) == 1<<32-1 {
		return errTired
	}
	d.losses, err = memory.Append(d.losses, loss{key, d.place[remainder]})
	if err == nil {
		d.newest[remainder], d.place[remainder] = key+1, uint32(len(d.losses))
	}
	return err
}
