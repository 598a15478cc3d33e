package matcher

import (
	"context"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/progress"
)

// Trees grow from all the free vertices at once here, so that two which are far
// apart meet half way. A path uses up its two trees, but the others stay. At the
// end of a phase the spent trees are released, and their vertices join the trees
// next to them. So a tree that leads nowhere is grown only once.
//
// Between phases, every edge of an outer vertex that is not in the queue leads to
// an inner vertex, or lies inside a blossom. A tree is spent once its root has a mate.

// Looking at the context once in this many vertices costs nothing that shows.
const checkEvery = 1 << 16

// growAll completes the forest from the free vertices that have no tree.
func (f *forest) growAll(ctx context.Context, free []int32) (err error) {
	if len(free) == 0 {
		return f.takeError(ctx)
	}
	if err := f.prepare(); err != nil {
		return err
	}
	if len(free) == 1 {
		f.exhaust(ctx, free[0])
		return f.takeError(ctx)
	}
	f.hub = -1
	f.roots, err = memory.Make[int32](len(f.mate))
	if err != nil {
		return err
	}
	f.queue = append(f.queue[:0], free...)
	for _, v := range free {
		f.labels[v], f.links[v], f.roots[v] = outer, 0, ^v
	}
	for left := len(free); len(f.queue) > 0 && progress.ReportShrinking(ctx, left, len(free)) == nil; {
		spent := f.phase(ctx, left)
		left -= len(spent)
		if left <= 1 && len(spent) > 0 {
			f.finishLast(ctx, free)
			break
		}
		f.release(spent)
	}
	f.roots = nil
	return f.takeError(ctx)
}

// finishLast clears the trees once no two roots are left, and grows the last by itself.
func (f *forest) finishLast(ctx context.Context, free []int32) {
	for v, root := range f.roots {
		f.labels[v] *= label(isZero(root))
	}
	for _, root := range f.stillFree(free) {
		f.exhaust(ctx, root)
	}
}

// phase looks at the edges of the queue's vertices, and of those they add. It
// returns the roots that it matched, as soon as no two are left of those that were.
func (f *forest) phase(ctx context.Context, left int) (spent []int32) {
	mate, labels, roots := f.mate, f.labels, f.roots
	for i, warmed := 0, 0; i < len(f.queue) && (i%checkEvery != 0 || ctx.Err() == nil); i++ {
		if i == warmed && f.scattered {
			warmed = f.warmPhase(i)
		}
		if left-len(spent) <= 1 {
			break
		}
		v := f.queue[i]
		root := roots[v]
		if len(spent) > 0 && mate[^root] >= 0 {
			continue
		}
		base, list := f.graph.Around(v)
		for _, d := range list {
			w := base + d
			if l := labels[w]; l == unseen {
				f.attach(v, w)
				roots[w], roots[mate[w]] = root, root
			} else if l&outer == 0 {
				continue
			} else if other := roots[w]; other == root {
				f.shrink(v, w)
			} else if mate[^other] < 0 {
				f.rematch(v, w)
				f.rematch(w, v)
				spent = append(spent, ^root, ^other)
				break
			}
		}
	}
	return spent
}

// warmPhase is warmAhead for all that a phase reads.
func (f *forest) warmPhase(i int) int {
	end := warmAhead(&f.graph, f.queue, i, f.labels)
	if end-i > 2 {
		warm(&f.graph, f.queue[i:end], f.mate)
	}
	return end
}

// release clears the spent trees, and lets the trees next to them grow in.
func (f *forest) release(spent []int32) {
	labels, roots := f.labels, f.roots
	freed, grafts := append(f.queue[:0], spent...), f.pairs[:0]
	for _, root := range freed {
		labels[root] = unseen
	}
	for i, warmed := 0, 0; i < len(freed); i++ {
		if i == warmed && f.scattered {
			warmed = warmAhead(&f.graph, freed, i, roots)
		}
		v, graft := freed[i], int32(-1)
		base, list := f.graph.Around(v)
		for _, d := range list {
			w := base + d
			// A tree without a root here is an exhausted one.
			if labels[w]&bridged == 0 || roots[w] == 0 {
				continue
			}
			if roots[w] == roots[v] || f.mate[^roots[w]] >= 0 {
				labels[w] = unseen
				freed = append(freed, w)
			} else if labels[w]&outer != 0 {
				graft = w
			}
		}
		if graft >= 0 {
			grafts = append(grafts, csr.Edge{U: graft, V: v})
		}
	}
	f.queue, f.pairs = freed[:0], grafts
	for _, e := range grafts {
		if labels[e.V] == unseen {
			f.attach(e.U, e.V)
			roots[e.V], roots[f.mate[e.V]] = roots[e.U], roots[e.U]
		}
	}
}
