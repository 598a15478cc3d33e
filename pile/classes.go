package pile

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/zermelo/zermelo/internal/progress"
)

// maxClasses bounds the sumsets of one player. Past it, asking each in turn
// costs more than looking at the takes.
const maxClasses = 128

var errManyClasses = errors.New("too many classes")

// A class is the piles that a player may leave and that have one score for the
// opponent.
type class struct {
	score score
	*sumset
}

// solveClasses is the engine for games with few different scores: those with
// dense takes, which end soon, and any game whose turns are not counted. It
// keeps a sumset for each score, and asks them from the lowest score up.
func (g *game) solveClasses(ctx context.Context, j job) error {
	var takes [2]*takeList
	var classes [2][]class
	for p := range g.players {
		var err error
		if takes[p], err = newTakeList(ctx, &g.sides[p], j.end); err != nil {
			return err
		}
	}
	out := newStretcher(j)
	for n, steps := 0, 0; n <= int(j.end) && !out.stopped; steps++ {
		// Piles that win at once for everyone add nothing, and are passed over.
		scores, streak := [2]score{g.stuck, g.stuck}, 64
		for p := range g.players {
			for _, c := range classes[p] {
				if c.reaches(n) {
					scores[p] = g.leaving(c.score)
					streak = min(streak, c.streak(n))
					break
				}
			}
		}
		if g.players == 1 {
			scores[Second] = scores[First]
		}
		out.add(int64(n), scores)
		for p := range g.players {
			s := scores[1-p]
			if g.leaving(s) == worst && g.stuck == worst {
				continue // leaving this pile is no better than being stuck
			}
			streak = 1
			if g.sides[p].leaves.First(int64(n), int64(n)) < 0 {
				continue
			}
			i, found := slices.BinarySearchFunc(classes[p], s, func(c class, s score) int { return cmp.Compare(c.score, s) })
			if !found {
				if err := takes[p].roomFor(len(classes[First]) + len(classes[Second]) + 1); err != nil {
					return err
				}
				classes[p] = slices.Insert(classes[p], i, class{s, takes[p].newSumset()})
			}
			classes[p][i].add(n)
		}
		n += streak
		if steps%256 == 0 {
			if err := progress.Report(ctx, int64(n), j.end); err != nil {
				return err
			}
		}
	}
	out.flush(j.end)
	return ctx.Err()
}

// roomFor returns an error if count sumsets are too many.
func (l *takeList) roomFor(count int) error {
	if count > maxClasses {
		return errManyClasses
	}
	return fits(int64(l.end), float64(count+1)*sumsetBytes*float64(l.end))
}

// grundyByClasses keeps a sumset for each Grundy value. A pile's value is that
// of the first one that it does not reach.
func (g *game) grundyByClasses(ctx context.Context, out *valueStream) error {
	s := &g.sides[First]
	takes, err := newTakeList(ctx, s, out.end)
	if err != nil {
		return err
	}
	var classes []*sumset
	return out.fill(ctx, func(first int64, values []uint32) error {
		for i := range values {
			n, value := int(first)+i, 0
			for value < len(classes) && classes[value].reaches(n) {
				value++
			}
			values[i] = uint32(value)
			if s.leaves.First(int64(n), int64(n)) < 0 {
				continue
			}
			if value == len(classes) {
				if err := takes.roomFor(value + 1); err != nil {
					return err
				}
				classes = append(classes, takes.newSumset())
			}
			classes[value].add(n)
		}
		return nil
	})
}
