package intset

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"
)

// A sieve of Eratosthenes over the numbers coprime to 30. Byte i stands for
//
//	bit      0  1  2   3   4   5   6   7
//	30*i +   1  7  11  13  17  19  23  29
//
// and a set bit means composite. A prime p crosses out eight bits, one of each
// kind, in every p bytes. The sieve does whole rounds of eight and lets the
// first and last spill into spare room around the segment, so its inner loop
// has no state and no branch.
type sieve struct {
	buffer  []byte
	sievers []siever // the primes from firstSiever to reach
	reach   int
	chunks  [16]*chunk // workspace
}

// A siever is a prime, and where in each round it crosses out each bit.
type siever struct {
	prime   uint32
	next    uint32 // the start of its next round in the buffer
	offsets [8]uint32
}

var wheel = [8]int64{1, 7, 11, 13, 17, 19, 23, 29}

const (
	// Smaller primes are crossed out by copying their pattern, which costs as
	// much for two primes as crossing out one of about 80 does.
	firstSiever = 167
	// Primes below smallSiever work through a segment one block at a time, and
	// stay in the first-level cache. Larger ones have too few rounds in a block.
	blockBytes  = 32 << 10
	smallSiever = 6 << 10
	chunkBytes  = 1 << 10 // copied from the patterns at a time
)

// run sieves size bytes from byte first, and returns them with 8 more of no
// meaning on either side. Both numbers are multiples of chunkBytes.
func (s *sieve) run(first, size int) []byte {
	root := int(math.Sqrt(float64(first+size)*30)) + 1
	s.extend(root)
	sievers := s.sievers
	for len(sievers) > 0 && int(sievers[len(sievers)-1].prime) > root {
		sievers = sievers[:len(sievers)-1]
	}
	spare := max(root, 8)
	if need := size + 2*spare; len(s.buffer) < need {
		s.buffer = make([]byte, need+spare)
	}
	copyPatterns(s.buffer[spare:spare+size], first, &s.chunks)

	small := 0
	for i := range sievers {
		p := int(sievers[i].prime)
		// Round 0 holds p itself, and rounds before p/30 only smaller cofactors.
		sievers[i].next = uint32(spare + min(max(first/p, p/30)*p-first, size))
		if p < smallSiever {
			small++
		}
	}
	for end := 0; end < size; {
		end = min(end+blockBytes, size)
		crossOut(s.buffer, sievers[:small], spare+end)
	}
	crossOut(s.buffer, sievers[small:], spare+size)
	return s.buffer[spare-8 : spare+size+8]
}

// crossOutGo does the rounds that start before end.
func crossOutGo(buffer []byte, sievers []siever, end int) {
	for k := range sievers {
		s := &sievers[k]
		p, i := int(s.prime), int(s.next)
		o0, o1, o2, o3 := int(s.offsets[0]), int(s.offsets[1]), int(s.offsets[2]), int(s.offsets[3])
		o4, o5, o6, o7 := int(s.offsets[4]), int(s.offsets[5]), int(s.offsets[6]), int(s.offsets[7])
		for ; i < end; i += p {
			buffer[i+o0] |= 1 << 0
			buffer[i+o1] |= 1 << 1
			buffer[i+o2] |= 1 << 2
			buffer[i+o3] |= 1 << 3
			buffer[i+o4] |= 1 << 4
			buffer[i+o5] |= 1 << 5
			buffer[i+o6] |= 1 << 6
			buffer[i+o7] |= 1 << 7
		}
		s.next = uint32(i)
	}
}

// sieve_amd64.s has quicker twins of these.
var crossOut, mergeChunks = crossOutGo, mergeChunksGo

// extend adds the sievers up to limit.
func (s *sieve) extend(limit int) {
	if limit <= s.reach {
		return
	}
	from := max(s.reach+1, firstSiever)
	crossed := make([]bool, max(limit+1-from, 0))
	for factor := 3; factor*factor <= limit; factor += 2 {
		for n := max((from+factor-1)/factor, factor) * factor; n <= limit; n += factor {
			crossed[n-from] = true
		}
	}
	for p := from | 1; p <= limit; p += 2 {
		if !crossed[p-from] {
			s.sievers = append(s.sievers, newSiever(int64(p)))
		}
	}
	s.reach = limit
}

func newSiever(p int64) siever {
	s := siever{prime: uint32(p)}
	for _, cofactor := range wheel {
		s.offsets[bitsBelow[p*cofactor%30]] = uint32(p * cofactor / 30)
	}
	return s
}

// bitsBelow[r] counts the bits of a byte that stand for less than 30*i + r.
var bitsBelow = [31]uint8{0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4, 4, 4, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 8}

// patterns holds the multiples of the primes below firstSiever, a few primes
// to a pattern: one period of bytes, and a chunk more.
var patterns = sync.OnceValue(func() (all [16][]byte) {
	groups := [16][]int64{
		{7, 23, 37}, {11, 19, 31}, {13, 17, 29}, {41, 163}, {43, 157}, {47, 151}, {53, 149}, {59, 139},
		{61, 137}, {67, 131}, {71, 127}, {73, 113}, {79, 109}, {83, 107}, {89, 103}, {97, 101},
	}
	for i, group := range groups {
		period := 1
		var sievers []siever
		for _, p := range group {
			period *= int(p)
			sievers = append(sievers, newSiever(p))
		}
		all[i] = make([]byte, period+chunkBytes+firstSiever)
		crossOut(all[i], sievers, period+chunkBytes)
		all[i] = all[i][:period+chunkBytes]
	}
	return all
})

type chunk = [chunkBytes]byte

// copyPatterns fills segment, which starts at byte first, from the patterns.
func copyPatterns(segment []byte, first int, chunks *[16]*chunk) {
	all := patterns()
	for at := 0; at < len(segment); at += chunkBytes {
		for i, pattern := range all {
			chunks[i] = (*chunk)(pattern[(first+at)%(len(pattern)-chunkBytes):])
		}
		mergeChunks((*chunk)(segment[at:]), chunks)
	}
}

// mergeChunksGo sets out to the OR of some chunks.
func mergeChunksGo(out *chunk, chunks *[16]*chunk) {
	order := binary.LittleEndian
	clear(out[:])
	for eight := range slices.Chunk(chunks[:], 8) {
		a, b, c, d, e, f, g, h := eight[0], eight[1], eight[2], eight[3], eight[4], eight[5], eight[6], eight[7]
		for j := 0; j <= chunkBytes-8; j += 8 {
			order.PutUint64(out[j:], order.Uint64(out[j:])|
				order.Uint64(a[j:])|order.Uint64(b[j:])|order.Uint64(c[j:])|order.Uint64(d[j:])|
				order.Uint64(e[j:])|order.Uint64(f[j:])|order.Uint64(g[j:])|order.Uint64(h[j:]))
		}
	}
}
