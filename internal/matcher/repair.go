package matcher

import (
	"cmp"
	"context"
	"math"

	"github.com/zermelo/zermelo/internal/memory"
)

// Taking one vertex out of a maximum matching frees its mate, and any augmenting
// path then starts at that mate. So one search repairs the matching.

// Clone returns a copy of m that can change without affecting m.
func (m *Matching) Clone() (*Matching, error) {
	mate, mateErr := memory.Clone(m.forest.mate)
	labels, labelsErr := memory.Clone(m.forest.labels)
	if err := cmp.Or(mateErr, labelsErr); err != nil {
		return nil, err
	}
	return &Matching{forest: forest{graph: m.forest.graph, mate: mate, labels: labels}, stale: m.stale}, nil
}

// clearForest makes way for a change.
func (m *Matching) clearForest() {
	if !m.stale {
		m.forest.clearLabels()
		m.stale = true
	}
}

// Uncover changes m to a maximum matching that leaves v uncovered, and reports
// whether there is one. If not, or after an error, the matching is as it was.
func (m *Matching) Uncover(ctx context.Context, v int) (bool, error) {
	f, mate := &m.forest, int32(m.Mate(v))
	if mate < 0 {
		return true, nil
	}
	if err := f.prepare(); err != nil {
		return false, err
	}
	m.Drop(v)
	end := f.search(ctx, mate, math.MaxInt)
	f.labels[v], f.mate[v] = unseen, -1
	if end == augmented {
		f.err = nil // a path is a path, even if a blossom was missed
		return true, nil
	}
	if end == exhausted {
		f.listTree()
		f.clearTree()
	}
	f.match(int32(v), mate)
	return false, f.takeError(ctx)
}

// Drop deletes v and its edge in the matching, in constant time. The matching
// stays maximum only if v was uncovered or essential.
func (m *Matching) Drop(v int) {
	m.clearForest()
	f := &m.forest
	if mate := f.mate[v]; mate >= 0 {
		f.mate[v], f.mate[mate] = -1, -1
	}
	f.delete(int32(v))
}

// Restore undoes the last [Matching.Drop], of a vertex that was matched to mate.
func (m *Matching) Restore(v, mate int) {
	m.forest.labels[v] = unseen
	m.forest.match(int32(v), int32(mate))
}
