package intset

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"runtime"
)

type primeSet struct{ irregular }
type compositeSet struct{ irregular }

func (primeSet) cursor(s *scan) Cursor     { return &s.primes }
func (compositeSet) cursor(s *scan) Cursor { return composites{&s.primes} }

// primes is the cursor of the primes. It tests numbers one by one while
// questions are far apart, and sieves a segment when they are close together.
type primes struct {
	sieve *sieve
	ahead []segment // the next ones, which other cores are sieving
	marks []byte    // the segment, from 8 bytes before its start
	base  int64     // the number that the segment starts at
	lo    int64     // marks are right for the span numbers from lo
	span  uint64

	served int // questions that the segment has answered
	wanted int // the first byte of the segment that tests were last made in
	tested int // how many were made there
}

const (
	// Segments double from the least to the greatest size, which fills half of a
	// second-level cache.
	minSegment = 1 << 10
	maxSegment = 512 << 10
	// From here on the sievers alone would take over 3 MB, and most would miss
	// the segment.
	maxSieved = 1 << 40
	// Sieving this many bytes takes about as long as one search by tests.
	bytesPerSearch = 128
	// The patterns cross out their own primes, so the marks start above them.
	minSieved = firstSiever
)

// ready reports whether the marks cover n, after sieving if that now pays.
func (p *primes) ready(n int64) bool {
	p.served++
	return uint64(n-p.lo) < p.span || p.sieveIfBusy(n)
}

func (p *primes) sieveIfBusy(n int64) bool {
	p.served--
	if n < minSieved || n >= maxSieved {
		return false
	}
	at := int(n / 30)
	size := min(max(1<<bits.Len(uint(at))>>1, minSegment), maxSegment)
	first := at &^ (size - 1)
	if first != p.wanted {
		p.wanted, p.tested = first, 0
	}
	p.tested++
	// A segment that paid for itself vouches for the next.
	follows := int64(first)*30 == p.lo+int64(p.span) && p.served*bytesPerSearch > len(p.marks)
	if !follows && p.tested*bytesPerSearch < size {
		return false
	}
	p.marks, p.base, p.served = p.fetch(first, size, follows), int64(first)*30, 0
	p.lo = max(p.base, minSieved)
	p.span = uint64(p.base + int64(size)*30 - p.lo)
	return true
}

// A segment is one that is being sieved.
type segment struct {
	first int
	sieve *sieve
	marks chan []byte
}

// fetch returns a segment's marks. If the questions are moving up, it starts on the next ones.
func (p *primes) fetch(first, size int, follows bool) (marks []byte) {
	const mostAhead = 4 // then the caller is the slowest
	spare := p.sieve
	if len(p.ahead) > 0 && p.ahead[0].first == first {
		p.sieve, marks, p.ahead = p.ahead[0].sieve, <-p.ahead[0].marks, p.ahead[1:]
	} else {
		p.sieve, p.ahead, spare = cmp.Or(p.sieve, new(sieve)), nil, nil
		marks = p.sieve.run(first, size)
	}
	cores := runtime.GOMAXPROCS(0)
	for follows && size == maxSegment && cores > 1 && len(p.ahead) < min(cores, mostAhead) {
		next := segment{first + (len(p.ahead)+1)*size, cmp.Or(spare, new(sieve)), make(chan []byte, 1)}
		go func() { next.marks <- next.sieve.run(next.first, size) }()
		p.ahead, spare = append(p.ahead, next), nil
	}
	return marks
}

// number returns what a bit stands for, counted from the segment's start.
func (p *primes) number(bit int) int64 { return p.base + int64(bit>>3)*30 + wheel[bit&7] }

func (p *primes) First(lo, hi int64) int64 {
	for lo <= hi {
		if !p.ready(lo) {
			return firstByTests(lo, hi)
		}
		offset := uint32(lo - p.base)
		at, skip := int(offset/30), bitsBelow[offset%30]
		end := p.lo + int64(p.span)
		// One load looks at eight bytes, or 240 numbers, and its first zero bit is a prime.
		// Whatever is found past the end is refused below.
		if word := ^binary.LittleEndian.Uint64(p.marks[at+8:]) >> (skip & 7); word != 0 {
			if n := p.number(at*8 + int(skip) + bits.TrailingZeros64(word)); n < end {
				return atMost(n, hi)
			}
		}
		lo = min(p.base+int64(at+8)*30, end)
	}
	return -1
}

func (p *primes) Last(lo, hi int64) int64 {
	for lo <= hi {
		if !p.ready(hi) {
			return lastByTests(lo, hi)
		}
		offset := uint32(hi - p.base)
		at, keep := int(offset/30), bitsBelow[offset%30+1]
		if word := ^binary.LittleEndian.Uint64(p.marks[at+1:]) << ((8 - keep) & 15); word != 0 {
			if n := p.number(at*8 + int(keep) - 1 - bits.LeadingZeros64(word)); n >= p.lo {
				return atLeast(n, lo)
			}
		}
		hi = max(p.base+int64(at-7)*30, p.lo) - 1
	}
	return -1
}

func firstByTests(lo, hi int64) int64 {
	for n := lo; n <= hi && n >= 0; n++ {
		if isPrime(n) {
			return n
		}
	}
	return -1
}

func lastByTests(lo, hi int64) int64 {
	for n := hi; n >= lo; n-- {
		if isPrime(n) {
			return n
		}
	}
	return -1
}

// composites is the cursor of the composite numbers. From 4 up, the neighbour
// of a prime is composite.
type composites struct{ primes *primes }

func (c composites) First(lo, hi int64) int64 {
	lo = max(lo, 4)
	if lo%2 == 1 && c.primes.First(lo, lo) == lo {
		lo++ // Max is composite, so this cannot overflow
	}
	return atMost(lo, hi)
}

func (c composites) Last(lo, hi int64) int64 {
	if hi%2 == 1 && c.primes.First(hi, hi) == hi {
		hi--
	}
	return atLeast(hi, max(lo, 4))
}
