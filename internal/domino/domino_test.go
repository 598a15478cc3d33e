package domino

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/crew"
	"github.com/zermelo/zermelo/internal/lattice"
	"github.com/zermelo/zermelo/internal/testkit"
)

var ctx = context.Background()

// A board is holes, with the plain rules of who is next to whom.
type board struct {
	*bitmap.Rect
	shape lattice.Shape
}

func (b board) Order() int        { return b.Rows() * b.Cols() }
func (b board) IsHole(v int) bool { return b.Bits().Has(v) }

func (b board) neighbors(v int) (list []int) {
	for _, step := range b.shape.Steps() {
		row, col, ok := b.shape.Take(v/b.Cols(), v%b.Cols(), step)
		if w := row*b.Cols() + col; ok && !b.IsHole(v) && !b.IsHole(w) {
			list = append(list, w)
		}
	}
	return list
}

// slowMatch is Kuhn's algorithm, and a search for the inessential squares.
func slowMatch(b board) (size int, inessential []bool) {
	mate := slices.Repeat([]int{-1}, b.Order())
	seen := make([]bool, b.Order())
	var search func(v int) bool
	search = func(v int) bool {
		seen[v] = true
		neighbors := b.neighbors(v)
		for _, free := range []bool{true, false} {
			for _, w := range neighbors {
				if free && mate[w] < 0 || !free && !seen[mate[w]] && search(mate[w]) {
					mate[v], mate[w] = w, v
					return true
				}
			}
		}
		return false
	}
	for v := range mate {
		clear(seen)
		if mate[v] < 0 && search(v) {
			size++
		}
	}
	clear(seen)
	for v := range mate {
		if mate[v] < 0 && !b.IsHole(v) {
			search(v)
		}
	}
	return size, seen
}

func checkMatching(t rapid.TB, b board, m *Matching) {
	if err := m.Label(ctx); err != nil {
		t.Fatal(err)
	}
	size, inessential := slowMatch(b)
	count := 0
	for v, want := range inessential {
		mate := m.Mate(v)
		if m.Inessential(v) != want || mate >= 0 && (m.Mate(mate) != v || !slices.Contains(b.neighbors(v), mate)) {
			t.Fatalf("square %d has mate %d, and inessential should be %v", v, mate, want)
		}
		if want {
			count++
		}
	}
	if m.Size() != size || m.CountInessential() != count {
		t.Fatalf("%d dominoes and %d inessential, want %d and %d", m.Size(), m.CountInessential(), size, count)
	}
}

func drawBoard(t *rapid.T) board {
	holes := testkit.DrawHoles(t)
	kind := rapid.SampledFrom([]lattice.Kind{lattice.Square, lattice.Honeycomb, lattice.Knight}).Draw(t, "lattice")
	wrap := rapid.Bool().Draw(t, "wrap")
	s := lattice.Shape{Kind: kind, Rows: holes.Rows(), Cols: holes.Cols(), WrapRows: wrap, WrapCols: wrap}.EvenPart()
	if !Fits(s) {
		s.WrapRows, s.WrapCols = false, false
	}
	return board{holes, s}
}

// drawEffort makes each pass hand over early or late, and cuts small boards up.
func drawEffort(t *rapid.T) *effort {
	pick := func(name string, values ...int) int { return rapid.SampledFrom(values).Draw(t, name) }
	return &effort{
		sweepSearch: pick("sweep", 0, 3, 1000), longSearch: pick("long", 0, 3, 1000), window: pick("window", 1, 2, 5, 1000),
		band: pick("band", 1, 1<<20), bandRows: 2*spill + 4, tile: pick("tile", 6, 9, 20, 256), stride: pick("stride", 1, 4, 50),
		shared: pick("shared", 0, 1<<14),
		peel:   drawRule(t, peelRule, portablePeel), flood: drawRule(t, floodRule, portableFlood),
	}
}

// drawRule picks fast or portable loops, and how soon rounds give way to visits.
func drawRule(t *rapid.T, rules ...rule) rule {
	r := rules[rapid.IntRange(0, 1).Draw(t, "loops")]
	r.share = rapid.SampledFrom([]int{0, 2, 6, 1 << 20}).Draw(t, "share")
	return r
}

func TestFastRoundsMatchPortableOnes(t *testing.T) {
	testkit.Check(t, 200, func(t *rapid.T) {
		var fast, portable grid
		b := drawBoard(t)
		if err := cmp.Or(fast.shape(b.shape), portable.shape(b.shape)); err != nil {
			t.Fatal(err)
		}
		fast.load(b.Rect, 0, fast.Rows)
		portable.load(b.Rect, 0, fast.Rows)
		for _, rules := range [][2]rule{{peelRule, portablePeel}, {floodRule, portableFlood}} {
			for range 3 {
				same := rules[0].find(&fast) == rules[1].find(&portable)
				rules[0].act(&fast)
				rules[1].act(&portable)
				if !same || !slices.Equal(fast.slab, portable.slab) {
					t.Fatal("the planes differ")
				}
			}
			copy(fast.outer, fast.free)
			copy(portable.outer, portable.free)
		}
	})
}

func TestMatchesSimpleMatcher(t *testing.T) {
	var m Matching // shared, as in a sweep
	testkit.Check(t, 1500, func(t *rapid.T) {
		b := drawBoard(t)
		m.effort = drawEffort(t)
		if err := m.Solve(ctx, b.Rect, b.shape); err != nil {
			t.Fatal(err)
		}
		checkMatching(t, b, &m)
	})
}

func TestWorkersDoNotChangeTheMatching(t *testing.T) {
	testkit.Check(t, 300, func(t *rapid.T) {
		b, effort := drawBoard(t), drawEffort(t)
		var alone, shared Matching
		alone.effort, shared.effort = effort, effort
		if err := cmp.Or(alone.Solve(crew.With(ctx, 1), b.Rect, b.shape), shared.Solve(crew.With(ctx, 3), b.Rect, b.shape)); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(alone.slab, shared.slab) {
			t.Fatal("the planes differ")
		}
	})
}

func TestDeletingKeepsTheMatchingMaximum(t *testing.T) {
	testkit.Check(t, 100, func(t *rapid.T) {
		b := drawBoard(t)
		var solved Matching
		if err := solved.Solve(ctx, b.Rect, b.shape); err != nil {
			t.Fatal(err)
		}
		m := testkit.Must(solved.Clone())
		m.effort.longSearch = rapid.SampledFrom([]int{0, 5, 1 << 20}).Draw(t, "budget")
		for range 6 {
			v := rapid.IntRange(0, b.Order()-1).Draw(t, "square")
			if want := b.IsHole(v) || m.Inessential(v); testkit.Must(m.Uncover(ctx, v)) != want || want && m.Mate(v) >= 0 {
				t.Fatalf("Uncover(%d) should be %v", v, want)
			}
			m.Drop(v)
			b.Bits().Set(v)
			checkMatching(t, b, m)
		}
	})
}

// Here the labels are never asked for, so the repairs have only their bound to go by.
func TestALongRunOfDeletions(t *testing.T) {
	testkit.Check(t, 150, func(t *rapid.T) {
		b, m := drawBoard(t), Matching{}
		m.effort = drawEffort(t)
		m.effort.longSearch = rapid.SampledFrom([]int{0, 40, 1 << 20}).Draw(t, "budget")
		if err := m.Solve(ctx, b.Rect, b.shape); err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "walk"), 0))
		var fresh Matching
		for step, v := 0, 0; step < 150; step++ {
			if err := fresh.Solve(ctx, b.Rect, b.shape); err != nil {
				t.Fatal(err)
			}
			if want := b.IsHole(v) || fresh.Inessential(v); testkit.Must(m.Uncover(ctx, v)) != want || m.Size() != fresh.Size() {
				t.Fatalf("at step %d, Uncover(%d) should be %v", step, v, want)
			}
			next := append(b.neighbors(v), random.IntN(b.Order()))
			m.Drop(v)
			b.Bits().Set(v)
			v = next[random.IntN(max(len(next)-1, 1))]
		}
	})
}

func TestHops(t *testing.T) {
	testkit.Check(t, 2000, func(t *rapid.T) {
		word := rapid.Uint64()
		seeds, pads := word.Draw(t, "a")&word.Draw(t, "b"), ^(word.Draw(t, "c") & word.Draw(t, "d"))
		right, left := seeds, seeds
		for range 32 {
			right, left = right|right<<2&pads, left|left>>2&pads
		}
		if hopRight(seeds, pads) != right || hopLeft(seeds, pads) != left {
			t.Fatal("wrong hops")
		}
	})
}

// A repair that is cancelled half way must leave a maximum matching behind.
func TestACancelledRepairIsUndone(t *testing.T) {
	ended, cancel := context.WithCancel(ctx)
	cancel()
	undone := 0
	testkit.Check(t, 100, func(t *rapid.T) {
		b, m := drawBoard(t), new(Matching)
		if err := m.Solve(ctx, b.Rect, b.shape); err != nil {
			t.Fatal(err)
		}
		m.effort.longSearch = 0
		v := rapid.IntRange(0, b.Order()-1).Draw(t, "square")
		if _, err := m.Uncover(ended, v); err != nil {
			undone++
		}
		if mate := m.Mate(v); mate >= 0 {
			m.Drop(v)
			m.Restore(v, mate)
		}
		checkMatching(t, b, m)
	})
	if undone == 0 {
		t.Error("no repair was cancelled")
	}
}
