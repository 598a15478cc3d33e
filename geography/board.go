package geography

import (
	"context"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/domino"
	"github.com/zermelo/zermelo/internal/lattice"
	"github.com/zermelo/zermelo/internal/matcher"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/proof"
)

// SolveBoard solves the game on a board, which must not change while the
// solution is in use. The zero Geometry is the usual board.
func SolveBoard(ctx context.Context, b *board.Board, geometry board.Geometry) (*Solution, error) {
	return new(Workspace).SolveBoard(ctx, b, geometry)
}

// A Workspace keeps its memory from one board to the next. The zero value is
// ready for use.
type Workspace struct {
	matching domino.Matching
	blossoms matcher.Matching
}

// SolveBoard is like the function [SolveBoard], but the solution is valid only
// until the next call.
func (w *Workspace) SolveBoard(ctx context.Context, b *board.Board, geometry board.Geometry) (*Solution, error) {
	if b.Order() == 0 {
		return &Solution{board: &lattice.Board{}}, nil
	}
	if err := geometry.Check(b.Rows(), b.Cols()); err != nil {
		return nil, err
	}
	holes := (*bitmap.Rect)(b)
	shape := lattice.Shape{Kind: lattice.Kind(geometry.Lattice), Rows: b.Rows(), Cols: b.Cols(), WrapRows: geometry.Wrap, WrapCols: geometry.Wrap}
	solved, err := w.match(ctx, holes, shape)
	if err != nil {
		return nil, memory.For(err, "a %d x %d board", b.Rows(), b.Cols())
	}
	squares := &lattice.Board{Shape: shape, Holes: holes.Bits()}
	return &Solution{graph: squares, board: squares, matching: solved}, nil
}

// match solves a board on bit planes if it has no odd cycle, and otherwise with
// blossoms. If only its seams are odd, the planes do most of the work.
func (w *Workspace) match(ctx context.Context, holes *bitmap.Rect, shape lattice.Shape) (engine, error) {
	var start func(matcher.Start)
	if domino.Fits(shape) {
		err := w.matching.Solve(ctx, holes, shape)
		if err != nil || shape == shape.EvenPart() {
			return boardEngine{&w.matching}, err
		}
		if err := w.matching.KeepExhausted(ctx); err != nil {
			return nil, err
		}
		start = w.matching.HandOver
	}
	return graphEngine{&w.blossoms}, w.blossoms.SolveBoard(ctx, holes, shape, start)
}

// labelPlanes returns the labels of a board, 64 squares to a word.
func (s *Solution) labelPlanes() (lattice.Labels, error) {
	if e, ok := s.matching.(boardEngine); ok {
		labels, _ := e.Planes()
		return labels, nil
	}
	labels := lattice.Labels{Layout: lattice.NewLayout(s.board.Shape)}
	planes, err := memory.Make[uint64](2 * labels.Words)
	if err != nil {
		return labels, err
	}
	labels.Open, labels.Inessential = planes[:labels.Words], planes[labels.Words:]
	e := s.matching.(graphEngine)
	for row := range labels.Rows {
		for col := 0; col < labels.Cols; col += 64 {
			v, w, count := row*labels.Cols+col, labels.RowStart(row)+col/64, min(labels.Cols-col, 64)
			labels.Open[w] = bitmap.Low(count) &^ s.board.Holes.Word(v)
			labels.Inessential[w] = e.InessentialWord(v, count)
		}
	}
	return labels, nil
}

// provedByWords reports whether the checker for bit planes accepts the solution.
func (s *Solution) provedByWords(ctx context.Context) (bool, error) {
	e, ok := s.matching.(boardEngine)
	if !ok || !e.IsOpenBut(s.board.Holes) {
		return false, nil
	}
	labels, dominoes := e.Planes()
	return proof.Holds(ctx, labels, dominoes)
}
