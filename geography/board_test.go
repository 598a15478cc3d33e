package geography

import (
	"errors"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/internal/region"
	"github.com/zermelo/zermelo/internal/testkit"
	"github.com/zermelo/zermelo/matching"
)

func drawSolved(t *rapid.T, lattices ...board.Lattice) (*Solution, *matching.Graph) {
	b := (*board.Board)(testkit.DrawHoles(t))
	geometry := board.Geometry{Lattice: rapid.SampledFrom(lattices).Draw(t, "lattice"), Wrap: rapid.Bool().Draw(t, "wrap")}
	if geometry.Check(b.Rows(), b.Cols()) != nil {
		geometry.Wrap = false
	}
	return testkit.Must(SolveBoard(ctx, b, geometry)), testkit.Must(b.Graph(geometry))
}

// The slow twin of every lattice is its graph, with the checker and the search that read lists.
func TestLatticesAgreeWithTheirGraphs(t *testing.T) {
	testkit.Check(t, 2500, func(t *rapid.T) {
		s, g := drawSolved(t, board.Square, board.Honeycomb, board.Triangular, board.King, board.Knight)
		if err := errors.Join(matching.Check(ctx, g, &claim{s.engine(), testkit.Must(s.allLabels())}), s.Verify(ctx)); err != nil {
			t.Fatal(err)
		}
		if _, onPlanes := s.matching.(boardEngine); testkit.Must(s.provedByWords(ctx)) != onPlanes {
			t.Fatal("the checker for planes refused a right answer")
		}
		uncovered, matched, err := region.Measure(ctx, testkit.Must(s.labelPlanes()))
		s.graph = g
		if want := testkit.Must(s.searchRegions(ctx)); err != nil || !reflect.DeepEqual(Regions{Uncovered: uncovered, Matched: matched}, want) {
			t.Fatalf("regions %v and %v, want %v; %v", uncovered, matched, want, err)
		}
	})
}

// Whatever is spoilt, the two checkers must give the same verdict.
func TestBothCheckersFindTheSameFlaws(t *testing.T) {
	flaws := 0
	testkit.Check(t, 2500, func(t *rapid.T) {
		s, g := drawSolved(t, board.Square, board.Honeycomb, board.Knight)
		e, onPlanes := s.matching.(boardEngine)
		v := rapid.IntRange(0, s.Order()-1).Draw(t, "square")
		if !onPlanes || s.Mate(v) < 0 {
			return
		}
		labels, dominoes := e.Planes()
		spoil := func(v int, planes ...[]uint64) {
			for _, plane := range planes {
				row, col := v/s.board.Cols, v%s.board.Cols
				if labels.Rows != s.board.Rows {
					row, col = col, row
				}
				p := 64*labels.RowStart(row) + col
				plane[p/64] ^= 1 << (p % 64)
			}
		}
		mate := s.Mate(v)
		switch rapid.IntRange(0, 3).Draw(t, "flaw") {
		case 0:
			spoil(v, labels.Inessential)
		case 1:
			spoil(v, labels.Inessential)
			spoil(mate, labels.Inessential)
		case 2:
			spoil(v, dominoes.Free)
			spoil(mate, dominoes.Free)
		case 3:
			spoil(v, dominoes.Headings[0])
		}
		slow := matching.Check(ctx, g, &claim{e, testkit.Must(s.allLabels())})
		if testkit.Must(s.provedByWords(ctx)) || slow == nil || s.Verify(ctx) == nil {
			t.Fatalf("a flaw passed; the slow checker says %v", slow)
		}
		flaws++
	})
	if flaws < testkit.Least(500) {
		t.Errorf("only %d flaws were tried", flaws)
	}
}
