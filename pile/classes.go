package pile

import (
	"cmp"
	"context"
	"slices"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/progress"
)

// Where takes are dense, games end soon, so there are few scores or Grundy values.
// The piles so far are then kept as one set for each: a class. The next pile's score
// comes from the best class that some take reaches, and its Grundy value is the first
// that none does. A [sumset] answers that for a class without trying every take.
//
// The invariant: each pile below the next is in the class of its score or value, if a
// player may leave it and would gain by that.

// maxClasses bounds the sumsets of a job. Past it, asking each in turn
// costs more than looking at the takes.
const maxClasses = 128

// classSteps is about what asking one costs.
const classSteps = 16

// A class is the piles that a player may leave and that have one score for the
// opponent.
type class struct {
	score score
	*sumset
}

// scoreByClasses is the engine for games with few different scores: those with
// dense takes, which end soon, and any game whose turns are not counted. It
// keeps a sumset for each score, and asks them from the lowest score up.
func (g *solver) scoreByClasses(ctx context.Context, j *job) error {
	var all [2]classList
	lists := all[:g.players]
	for p := range lists {
		takes, err := newTakeList(ctx, &g.sides[p], j.end, g.ran)
		if err != nil {
			return err
		}
		lists[p].takes = takes
	}
	out := newStretcher(j)
	for n, steps := 0, 0; n <= int(j.end) && !out.stopped; steps++ {
		// Piles that win at once for everyone add nothing, and are passed over.
		scores, streak := [2]score{g.stuck, g.stuck}, 64
		for p := range lists {
			for _, c := range lists[p].classes {
				if c.reaches(n) {
					scores[p] = g.leaving(c.score)
					streak = min(streak, c.streak(n))
					break
				}
			}
		}
		if g.players == 1 {
			scores[game.Second] = scores[game.First]
		}
		out.add(int64(n), scores)
		for p := range lists {
			s := scores[1-p]
			if g.leaving(s) == worst && g.stuck == worst {
				continue // leaving this pile is no better than being stuck
			}
			streak = 1
			if !g.sides[p].mayLeave(int64(n)) {
				continue
			}
			if err := lists[p].add(n, s, len(all[1-p].classes)); err != nil {
				return err
			}
		}
		n += streak
		if steps%256 == 0 {
			if err := progress.Report(ctx, int64(n), j.end); err != nil {
				return err
			}
		}
	}
	return out.finish(ctx)
}

// A classList is one player's classes, from the lowest score up.
type classList struct {
	takes   *takeList
	classes []class
}

// add puts pile n in the class of its score. The opponent has some others.
func (l *classList) add(n int, s score, others int) error {
	i, found := slices.BinarySearchFunc(l.classes, s, func(c class, s score) int { return cmp.Compare(c.score, s) })
	if !found {
		set, err := l.takes.newSumset(len(l.classes) + others)
		if err != nil {
			return err
		}
		l.classes = slices.Insert(l.classes, i, class{s, set})
	}
	return l.classes[i].add(n)
}

// grundyByClasses keeps a sumset for each Grundy value. A pile's value is that
// of the first one that it does not reach.
func (g *solver) grundyByClasses(ctx context.Context, out *valueStream) error {
	s := &g.sides[game.First]
	takes, err := newTakeList(ctx, s, out.end, g.ran)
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
			out.steps += classSteps * int64(value+1)
			if !s.mayLeave(int64(n)) {
				continue
			}
			if value == len(classes) {
				set, err := takes.newSumset(len(classes))
				if err != nil {
					return err
				}
				classes = append(classes, set)
			}
			if err := classes[value].add(n); err != nil {
				return err
			}
		}
		return nil
	})
}
