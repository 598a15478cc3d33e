package pile

import (
	"context"
	"math/bits"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/progress"
)

// scoreByBits finds the winners alone, of a game with few takes and free leaves. It keeps
// a bit for each pile that a take can reach, and does 64 piles at once: those that win by
// a move to an earlier word come from one shift for each take, and each loss among the
// rest makes some later ones win.
func (g *solver) scoreByBits(ctx context.Context, j *job) error {
	const wordsPerCheck = 1 << 10
	var all [2]bitSide
	for p := range all[:g.players] {
		if err := all[p].prepare(ctx, &g.sides[p], g.stuck.wins()); err != nil {
			return err
		}
	}
	first, second := &all[game.First], &all[g.players-1]
	out := newStretcher(j)
	for word := int64(0); word <= j.end>>6 && !out.stopped; word++ {
		var lost [2]uint64
		if g.players == 1 {
			lost[game.First] = first.losses(^first.earlierWins(word))
			lost[game.Second] = lost[game.First]
		} else {
			lost = partisanLosses(first, second, ^first.earlierWins(word), ^second.earlierWins(word))
		}
		first.ring[word&first.mask] = lost[game.Second]
		second.ring[word&second.mask] = lost[game.First]
		if word >= j.keep>>6 {
			out.addWord(word*64, lost)
		}
		if word%wordsPerCheck == 0 {
			if err := progress.Report(ctx, word, j.end>>6); err != nil {
				return err
			}
		}
	}
	return out.finish(ctx)
}

// A bitSide is one player's view of where the opponent loses.
type bitSide struct {
	takes []int64
	near  uint64 // the takes below 64
	stuck int64  // the piles below this win for lack of a move
	ring  []uint64
	mask  int64
}

func (b *bitSide) prepare(ctx context.Context, s *side, misere bool) (err error) {
	for take := range s.take.Members(ctx, 1, s.reach) {
		b.takes = append(b.takes, take)
		b.near |= 1 << take
	}
	if misere {
		b.stuck, _ = s.onlyRun()
	}
	// The words before pile 0 are read from the end of the ring, which is still empty.
	size, _ := ringSize(s.reach/64+2, maxRing)
	b.ring, err = memory.Sparse[uint64](int(size))
	b.mask = size - 1
	return err
}

// earlierWins returns the piles of a word that win without a move within it.
func (b *bitSide) earlierWins(word int64) (won uint64) {
	ring, mask := b.ring, b.mask
	ring[word&mask] = 0
	for _, take := range b.takes {
		from, shift := word-take>>6, take&63
		won |= ring[from&mask]<<shift | ring[(from-1)&mask]>>1>>(63-shift)
	}
	if b.stuck > word*64 {
		won |= bitmap.Low(int(min(b.stuck-word*64, 64)))
	}
	return won
}

// losses returns which of a word's open piles lose. The lowest always does.
func (b *bitSide) losses(open uint64) (lost uint64) {
	for settled := b.near | 1; open != 0; {
		lost |= open & -open
		open &^= settled << (bits.TrailingZeros64(open) & 63)
	}
	return lost
}

func partisanLosses(first, second *bitSide, openFirst, openSecond uint64) [2]uint64 {
	for rest := openFirst | openSecond; rest != 0; rest &= openFirst | openSecond {
		pile := rest & -rest
		rest &^= pile
		// Multiplying by a lone bit shifts to it, and multiplying by none gives none.
		openFirst, openSecond = openFirst&^(first.near*(openSecond&pile)), openSecond&^(second.near*(openFirst&pile))
	}
	return [2]uint64{openFirst, openSecond}
}

// addWord records who wins the 64 piles from first on.
func (s *stretcher) addWord(first int64, lost [2]uint64) {
	changes := (lost[0] ^ lost[0]<<1) | (lost[1] ^ lost[1]<<1) | 1
	for changes &= bitmap.Low(int(min(s.end-first, 63)) + 1); changes != 0; changes &= changes - 1 {
		i := bits.TrailingZeros64(changes)
		s.add(first+int64(i), [2]score{newScore(lost[0]>>i&1 == 0, 0), newScore(lost[1]>>i&1 == 0, 0)})
	}
}
