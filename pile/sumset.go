package pile

import (
	"cmp"
	"context"
	"math/bits"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
)

// A sumset is a growing set of piles that tells whether the next pile can leave
// one of them: whether it is a member plus a take. Piles come in order.
//
// It answers for 64 piles at once. It ORs a word of the members for each take,
// or a word of the takes for each member, whichever are fewer, and stops when
// all 64 are reached. To make that happen early, both lists are kept by
// residue. With the primes as takes, an odd pile is reached from one of many
// even members within a few words, or can only be reached from a few.
//
// Where members and takes are both sparse, most words would be empty. Then it
// marks each sum directly, a block of piles at a time, in the cache.
type sumset struct {
	*takeList
	members bitmap.Bitmap // from pile -64
	lists   [][]int       // by residue; each stops growing at listLimit
	count   int

	word           int    // the piles from 64*word are the current ones
	reached, known uint64 // known: final even if not reached

	block   int // the piles from blockSize*block, if marking
	marking bool
	marks   *[blockSize]byte
	next    []int // for each take, the first member whose sum is yet to be marked
}

// Twice the block halves the turns through the takes. For take-a-square that gains
// a tenth over 32 KB, though it no longer fits the first-level cache.
const blockSize = 64 << 10

// A takeList is a side's takes in the forms that its sumsets share.
type takeList struct {
	end       int // the greatest pile
	modulus   int
	takes     [][]int       // by residue
	bits      bitmap.Bitmap // from take -64; nil if the takes are sparse
	near      uint64        // the takes below 64
	every     uint64        // the multiples of modulus below 64
	listLimit int
	ran       func(name string) // see effort
}

// A list of members is of use only while they are few: one pile in this many for
// marking, and in this many for shifting dense takes.
const (
	sparseShare = 64
	denseShare  = 256
)

// A bitmap starts a word before pile 0, and a word may be read from its last pile.
const bitmapMargin = 128

func newTakeList(ctx context.Context, s *side, end int64, ran func(string)) (l *takeList, err error) {
	// The takes may be too many to list, and a sumset must fit in any case.
	if err := memory.Reserve(float64(end) / 8); err != nil {
		return nil, err
	}
	l = &takeList{end: int(end), modulus: 1, listLimit: int(end)/sparseShare + blockSize, ran: ran}
	if s.dense() {
		l.modulus, l.listLimit = s.modulus(), l.end/denseShare+blockSize
		l.bits, err = bitmap.New(l.end + bitmapMargin)
		const takeBytes = 8
		err = cmp.Or(err, memory.Reserve(takeBytes*float64(s.reach)*s.density())) // before listing them takes minutes
	}
	if err != nil {
		return nil, err
	}
	l.takes = make([][]int, l.modulus)
	for take := range s.take.Members(ctx, 1, s.reach) {
		t := int(take)
		list := &l.takes[t%l.modulus]
		*list, err = memory.Append(*list, t)
		if err != nil {
			return nil, err
		}
		l.near |= 1 << t
		if l.bits != nil {
			l.bits.Set(t + 64)
		}
	}
	for i := 0; i < 64; i += l.modulus {
		l.every |= 1 << i
	}
	return l, ctx.Err()
}

// modulus returns the period of dense takes or, failing that, a small modulus of
// whose residues the last of them use the least share: 6 for the primes.
func (s *side) modulus() int {
	if _, length, ok := s.take.Period(); ok && 1 < length && length <= 64 {
		return int(length)
	}
	const small = 12 // larger ones are tried only if none of these helps
	modulus, least := 1, 1.0
	for m := int64(2); m <= small || m <= 64 && modulus == 1; m++ {
		var used uint64
		for t := s.reach; t > max(s.reach-64*fewRuns, s.reach/2); t = s.takes.Last(1, t-1) {
			used |= 1 << (t % m)
		}
		if share := float64(bits.OnesCount64(used)) / float64(m); share < least {
			modulus, least = int(m), share
		}
	}
	return modulus
}

// newSumset returns an empty sumset, unless the job has too many already.
func (l *takeList) newSumset(existing int) (*sumset, error) {
	if existing >= maxClasses {
		return nil, errNextEngine
	}
	s := &sumset{takeList: l, lists: make([][]int, l.modulus), word: -1, block: -1}
	var membersErr, nextErr error
	s.members, membersErr = bitmap.New(l.end + bitmapMargin)
	if l.bits == nil {
		s.next, nextErr = memory.Sparse[int](len(l.takes[0]))
	}
	return s, cmp.Or(membersErr, nextErr)
}

// A list that has grown this long gets all its room at once. Pages that are never
// touched cost nothing, but growing step by step does.
const longList = 8 << 10

// add makes n a member.
func (s *sumset) add(n int) (err error) {
	s.seek(n)
	s.reached |= s.near << (n & 63)
	s.count++
	list := &s.lists[uint(n)%uint(s.modulus)]
	if len(*list) == longList {
		*list, err = memory.Grow(*list, s.listLimit-longList)
	}
	if len(*list) < s.listLimit {
		*list = append(*list, n)
	}
	if !s.marking {
		s.members.Set(n + 64)
		return err
	}
	for _, take := range s.takes[0] {
		if n%blockSize+take >= blockSize {
			break
		}
		s.marks[(n+take)&(blockSize-1)] = 1
	}
	return err
}

// reaches reports whether pile n can leave a member.
func (s *sumset) reaches(n int) bool {
	s.seek(n)
	if (s.reached|s.known)>>(n&63)&1 == 0 {
		s.gather(n)
	}
	return s.reached>>(n&63)&1 != 0
}

// streak returns how many piles from n on are known to reach a member, after a
// call to reaches(n).
func (s *sumset) streak(n int) int { return bits.TrailingZeros64(^(s.reached >> (n & 63))) }

// seek makes n's word the current one.
func (s *sumset) seek(n int) {
	if n>>6 != s.word {
		s.startWord(n >> 6)
	}
}

func (s *sumset) startWord(word int) {
	s.word, s.reached, s.known = word, 0, 0
	if block := word * 64 / blockSize; block != s.block && s.bits == nil {
		s.startBlock(block)
	}
	if s.marking {
		s.reached, s.known = bitmap.Pack((*[64]byte)(s.marks[word*64%blockSize:])), ^uint64(0)
	}
}

// gather settles the piles of the current word that share n's residue.
func (s *sumset) gather(n int) {
	base, residue := n&^63, n%s.modulus
	wanted, reached := s.every<<(n&63), s.reached
	for a, members := range s.lists {
		takes := s.takes[(residue-a+s.modulus)%s.modulus]
		if len(members) == 0 || len(takes) == 0 {
			continue
		}
		// Either list is ascending, and is cut short at the current piles.
		shifts, words := takes, s.members
		if s.bits != nil && len(members) < s.listLimit && len(members) < len(takes) && takes[len(members)] < base {
			shifts, words = members, s.bits
		}
		for _, shift := range shifts {
			if shift >= base+64 || wanted&^reached == 0 {
				break
			}
			reached |= words.Word(base + 64 - shift)
		}
	}
	s.reached, s.known = reached, s.known|wanted
}

// startBlock chooses between words and marks for a block of piles.
func (s *sumset) startBlock(block int) {
	start, members, takes := block*blockSize, s.lists[0], s.takes[0]
	wasMarking := s.marking
	s.block, s.marking = block, s.count*sparseShare < start
	if !s.marking {
		for i := 0; wasMarking && i < len(members); i++ {
			s.members.Set(members[i] + 64)
		}
		return
	}
	if s.marks == nil {
		s.marks = new([blockSize]byte)
		s.ran("marking")
	}
	marks := s.marks
	clear(marks[:])
	for k, take := range takes {
		limit := start + blockSize - take
		if limit <= 0 {
			break
		}
		rest := members[s.next[k]:]
		for len(rest) > 0 && rest[0] < start-take {
			rest = rest[1:]
		}
		i := markBelow(marks, rest, take, limit)
		s.next[k] = len(members) - len(rest) + i
	}
}

// markBelow marks take plus each of the first members that are below limit, and
// returns how many they are. Nearly all of a sparse game's time is spent here, so
// it is kept apart, with the registers to itself.
//
//go:noinline
func markBelow(marks *[blockSize]byte, members []int, take, limit int) (count int) {
	const mask = blockSize - 1
	_ = marks[0]
	for ; count+8 <= len(members) && members[count+7] < limit; count += 8 {
		m := (*[8]int)(members[count:])
		marks[(m[0]+take)&mask], marks[(m[1]+take)&mask], marks[(m[2]+take)&mask], marks[(m[3]+take)&mask] = 1, 1, 1, 1
		marks[(m[4]+take)&mask], marks[(m[5]+take)&mask], marks[(m[6]+take)&mask], marks[(m[7]+take)&mask] = 1, 1, 1, 1
	}
	for ; count < len(members) && members[count] < limit; count++ {
		marks[(members[count]+take)&mask] = 1
	}
	return count
}
