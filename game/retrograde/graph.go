package retrograde

import (
	"errors"
	"math"
	"math/bits"

	"github.com/zermelo/zermelo/internal/memory"
)

// A graph holds the predecessors of each position. A position has its last one, and a list
// of the differences back to those before it. The lists share their tails: in a regular
// game nearly all positions have one of a few lists, so the moves take almost no memory.
// In a game with no pattern, each takes 8 bytes.
//
//	vertex 57: last 58, list -> 2 -> 9      its predecessors are 58, 56 and 47
//	vertex 83: last 84, list ---^
type graph struct {
	vertices []vertex
	pages    [][]link
	links    uint32 // the number of the last; the first is 1
	// The links that were made lately, by their hash. It is emptied when it is full, and if few
	// were shared by then, it is left alone for a while.
	known            []knownLink
	knownFrom        uint32 // the number of the first that it may have
	arcs, arcsBefore uint64 // in all, and when it was last emptied
	linksBefore      uint32
	mask             uint64 // of a hash; 0 while the table is left alone
	err              error
}

type vertex struct {
	last uint32 // plus 1; 0 if it has no predecessor
	list uint32
}

type link struct{ difference, next uint32 }

type knownLink struct {
	link
	number uint32
}

const (
	firstKnown, sharedLinks = 1 << 8, 1 << 17
	linkShift               = 18 // a page of links is 2 MB
	// Vertices and links are numbered in 32 bits.
	maxVertices = math.MaxUint32 - 1
)

var errTooManyArcs = errors.New("a game with cycles may have at most 2^32 positions, and as many moves that follow no pattern")

// addArcs adds the moves from one vertex to some others, and returns how many of those are not vertices.
func (g *graph) addArcs(from uint32, ends []uint64) (beyond int) {
	vertices := g.vertices
	g.arcs += uint64(len(ends))
	for _, end := range ends {
		if end >= uint64(len(vertices)) {
			beyond++
			continue
		}
		to := &vertices[end]
		if to.last != 0 {
			l := link{from + 1 - to.last, to.list}
			if known := &g.known[l.hash()&g.mask]; known.link == l && known.number != 0 {
				to.list = known.number
			} else {
				to.list = g.numberOf(l)
			}
		}
		to.last = from + 1
	}
	return beyond
}

func (l link) hash() uint64 {
	return (uint64(l.next)<<32 + uint64(l.difference)) * 0x9E3779B97F4A7C15 >> 40
}

func (g *graph) placeOf(l link) *knownLink {
	for i := l.hash(); ; i++ {
		if known := &g.known[i&uint64(len(g.known)-1)]; known.link == l || known.number == 0 {
			return known
		}
	}
}

// numberOf finds a link, or makes it.
func (g *graph) numberOf(l link) uint32 {
	var known *knownLink
	if g.links >= g.knownFrom {
		known, g.mask = g.placeOf(l), uint64(len(g.known)-1)
		if known.number != 0 {
			return known.number
		}
	}
	number := g.links + 1
	if (int(number>>linkShift) == len(g.pages) || number == 0) && !g.addPage(number) {
		return 0
	}
	g.links = number
	g.pages[number>>linkShift][number%(1<<linkShift)] = l
	if known != nil {
		*known = knownLink{l, number}
		g.growKnown()
	}
	return number
}

// growKnown keeps the table a quarter full, so that most links are at the first place that is tried.
func (g *graph) growKnown() {
	if int(g.links-g.knownFrom) <= len(g.known)/4 {
		return
	}
	if len(g.known) == 4*sharedLinks {
		g.forget()
		return
	}
	old := g.known
	g.known = make([]knownLink, 2*len(old))
	for _, known := range old {
		if known.number != 0 {
			*g.placeOf(known.link) = known
		}
	}
}

func (g *graph) addPage(number uint32) bool {
	if number == 0 {
		g.err = errTooManyArcs
	}
	var page []link
	switch {
	case g.err != nil:
	case len(g.pages) == 0:
		page, g.err = memory.Sparse[link](1 << linkShift) // a small game touches little of it
	default:
		page, g.err = memory.Make[link](1 << linkShift)
	}
	if g.err == nil {
		g.pages = append(g.pages, page)
	}
	return g.err == nil
}

func (g *graph) forget() {
	const rest = 15 * sharedLinks
	clear(g.known)
	g.knownFrom = g.links
	if g.arcs-g.arcsBefore < 2*uint64(g.links-g.linksBefore) {
		g.knownFrom, g.mask = g.links+min(rest, math.MaxUint32-g.links), 0
	}
	g.arcsBefore, g.linksBefore = g.arcs, g.links
}

// Lists are walked this many at a time.
const walkers = 64

// appendPredecessors appends those of at most [walkers] vertices. It takes a step along each
// list in turn, so that their cache misses overlap.
func (g *graph) appendPredecessors(found, vertices []uint32) []uint32 {
	var at [walkers]link // the last predecessor found, and the rest of its list
	for i, v := range vertices {
		at[i] = link{g.vertices[v].last, g.vertices[v].list}
	}
	active := 0
	for _, a := range at[:len(vertices)] {
		if a.difference != 0 {
			at[active] = a
			active++
		}
	}
	for active > 0 {
		walking := at[:active]
		active = 0
		for _, a := range walking {
			found = append(found, a.difference-1)
			if a.next != 0 {
				l := g.pages[a.next>>linkShift][a.next%(1<<linkShift)]
				at[active] = link{a.difference - l.difference, l.next}
				active++
			}
		}
	}
	return found
}

// A bitTree is a set of numbers that finds the next one quickly. A bit at each level says
// whether a word of the level below has any.
type bitTree [][]uint64

func newBitTree(size int) (t bitTree, err error) {
	for len(t) == 0 || size > 1 {
		size = (size + 63) / 64
		level, err := memory.Sparse[uint64](size)
		if err != nil {
			return nil, err
		}
		t = append(t, level)
	}
	return t, nil
}

func (t bitTree) add(n uint64) {
	for _, level := range t {
		word := level[n/64]
		level[n/64] = word | 1<<(n%64)
		if word != 0 {
			return
		}
		n /= 64
	}
}

// takeWord empties the first word that has any bit, from one on, and returns it with its
// index. It returns 0 if there is none.
func (t bitTree) takeWord(from uint64) (word, index uint64) {
	depth := 0
	if from >= uint64(len(t[0])) || t[0][from] == 0 {
		for depth = 1; ; depth++ {
			if depth == len(t) || from/64 >= uint64(len(t[depth])) {
				return 0, 0
			}
			if rest := t[depth][from/64] >> (from % 64); rest != 0 {
				from += uint64(bits.TrailingZeros64(rest))
				break
			}
			from = from/64 + 1
		}
		for depth--; depth > 0; depth-- {
			from = from*64 + uint64(bits.TrailingZeros64(t[depth][from]))
		}
	}
	word, t[0][from] = t[0][from], 0
	for n, depth := from, 1; depth < len(t); n, depth = n/64, depth+1 {
		t[depth][n/64] &^= 1 << (n % 64)
		if t[depth][n/64] != 0 {
			break
		}
	}
	return word, from
}
