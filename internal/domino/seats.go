package domino

import (
	"cmp"
	"encoding/binary"
	"math/bits"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
)

// A pusher's arrays are filled from the planes, and written back to them, 32
// sitters at a time. The sitters alone say what the matching is.

// load makes the arrays for the live squares of the window.
func (p *pusher) load(g *grid) error {
	window := g.EvenPart()
	if !g.joined {
		window.WrapRows, window.WrapCols = false, false
	}
	window.Rows = p.bottom - p.top
	window.WrapRows = window.WrapRows && window.Rows == g.Rows
	p.cut(window, p.effort.tile, p.top+p.colour)
	p.ways = p.ways[:0]
	for h, step := range window.Steps() {
		p.tags[h] = closed
		if step.From.Has(p.colour) {
			p.tags[h] = uint32(h)
			p.ways = append(p.ways, p.offsets[h])
		}
	}
	free := g.freeLive(p.top, p.bottom)
	var errs [3]error
	p.seats, errs[0] = memory.Sized(p.seats, len(p.tiles)*p.size)
	p.sitters, errs[1] = memory.Sized(p.sitters, len(p.tiles)*p.size)
	const listBytes = 16 // for a free square: its place in a list that grows, and in a front
	errs[2] = memory.Reserve(float64(free[0]+free[1]) * listBytes)
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	p.scratch = append(p.scratch, make([][]int32, max(p.crew.Size()-len(p.scratch), 0))...)
	for i := range p.scratch[:min(p.crew.Size(), len(p.tiles))] {
		p.scratch[i], errs[0] = memory.Sized(p.scratch[i], 2*(p.size+1))
		if errs[0] != nil {
			return errs[0]
		}
	}
	p.bands = append(p.bands[:0], make([]band, p.down)...)
	p.workers(len(p.seats)).Each(p.down, func(_, band int) {
		for i := range p.across {
			p.loadTile(g, &p.tiles[band*p.across+i], &p.bands[band])
		}
	})
	return nil
}

// eachWord calls f for every word of a tile that has live squares. It passes its
// sitters and its seats, and the number of the square in bit 0.
func (p *pusher) eachWord(g *grid, t *tile, f func(w int, sitters, seats uint64, first int)) {
	reach := g.Reach()
	for r := range t.rows {
		row := p.top + t.top + r
		mask := bitmap.Alternating(row + p.colour)
		atEdge := !p.window.WrapRows && (row < p.top+reach || row >= p.bottom-reach)
		for c := 0; c < t.cols; c += 64 {
			w := g.RowStart(row) + (t.left+c)/64
			live := g.live[w]
			if atEdge {
				live &^= p.stickingOut(g, row, w)
			}
			if live != 0 {
				f(w, live&mask, live&^mask, p.number(t, r, c))
			}
		}
	}
}

// stickingOut returns the squares whose dominoes leave the window. They stay as they are.
func (p *pusher) stickingOut(g *grid, row, w int) (squares uint64) {
	for h, step := range g.Steps() {
		if to := row + step.Down; to < p.top || to >= p.bottom {
			squares |= g.facing(w, heading(h))
		}
	}
	return squares
}

func (p *pusher) loadTile(g *grid, t *tile, b *band) {
	clear(p.sitters[t.first:][:p.size])
	p.eachWord(g, t, func(w int, sitters, seats uint64, first int) {
		t.live = true
		for x := sitters & g.free[w]; x != 0; x &= x - 1 {
			b.seekers = append(b.seekers, int32((first+bits.TrailingZeros64(x))>>1))
		}
		for x := seats & g.free[w]; x != 0; x &= x - 1 {
			j := (first + bits.TrailingZeros64(x)) >> 1
			p.seats[j] = 0
			t.vacant = append(t.vacant, int32(j))
		}
		covered, odd := sitters&^g.free[w], first&1
		back, vert, leap := g.back[w]&covered>>odd, g.vert[w]&covered>>odd, g.leaps(w)&covered>>odd
		covered >>= odd
		cells := p.sitters[(first+odd)>>1:][:32]
		for i := 0; i < 64; i += 8 {
			four := spread[uint8(back>>i)] | spread[uint8(vert>>i)]<<1 | spread[uint8(leap>>i)]<<2 | spread[uint8(covered>>i)]*seated
			binary.LittleEndian.PutUint32(cells[i/2:], four)
		}
	})
	if !t.live {
		closeAll(p.seats[t.first:][:p.size])
		return
	}
	mark := func(flags uint8) func(from, to int) {
		return func(from, to int) {
			for k := from; k < to; k++ {
				p.sitters[k] |= flags
			}
		}
	}
	p.eachInRim(t, aSitter, g.Reach(), 0, mark(onRim))
	p.eachInRim(t, aSitter, 0, 2*g.Reach(), mark(onRim|ghost|seated))
}

// spread takes bits 0, 2, 4 and 6 of a byte to the lowest bits of four bytes.
var spread = func() (table [256]uint32) {
	for b := range table {
		table[b] = uint32(b&1 | b>>2&1<<8 | b>>4&1<<16 | b>>6&1<<24)
	}
	return table
}()

// gather is the reverse, for one bit of each of 32 cells.
func gather(cells []uint8, bit int) (word uint64) {
	for i := 0; i < 32; i += 4 {
		// The product has the four bytes' lowest bits at 24, 26, 28 and 30.
		four := binary.LittleEndian.Uint32(cells[i:]) >> bit & 0x01010101
		word |= uint64(four*(1<<24|1<<18|1<<12|1<<6)>>24&0x55) << (2 * i)
	}
	return word
}

// store writes the matching back, when no seeker is left. The seats are freed, and
// then covered by the sitters that face them.
func (p *pusher) store(g *grid) {
	p.workers(len(p.seats)).Each(len(p.tiles), func(_, i int) {
		p.eachWord(g, &p.tiles[i], func(w int, sitters, seats uint64, first int) {
			odd := first & 1
			cells := p.sitters[(first+odd)>>1:][:32]
			covered := gather(cells, 3) << odd & sitters
			all := sitters | seats
			g.free[w] = (g.free[w] | all) &^ covered
			g.back[w] = g.back[w]&^all | gather(cells, 0)<<odd&covered
			g.vert[w] = g.vert[w]&^all | gather(cells, 1)<<odd&covered
			if g.leap != nil {
				g.leap[w] = g.leap[w]&^all | gather(cells, 2)<<odd&covered
			}
		})
	})
	if g.Wraps() || g.leap != nil {
		g.answerAnywhere(p.top, p.bottom)
		return
	}
	g.answer(p.top, p.bottom)
}
